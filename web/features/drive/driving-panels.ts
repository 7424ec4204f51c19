// This module is the entry to the code that is fetched only where there is a car.

import { styleSheet } from "../../ui/style-sheet.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { CarState } from "./car-state.js";
import { Driving } from "./driving.js";
import { drivePanel } from "./panels/drive.js";
import { inset } from "./panels/inset.js";
import { lightSwitch } from "./panels/light.js";
import { transport, type TransportCommands } from "./panels/transport.js";
import styles from "./styles.css";

const sheet = styleSheet(styles);

export class DrivingWithPanels extends Driving {
  constructor(map: OpenMap, car: CarState) {
    super(map, car);
    map.ui.addStyles(sheet);
  }

  readonly panels = {
    transport: (commands: TransportCommands) => transport(this, commands),
    tab: () => drivePanel(this, this.map.ui),
    inset: () => inset(this, this.map.ui),
    lightSwitch: (item: string) => lightSwitch(this, item, this.map.ui),
  };
}
