import { registerFeature } from "../../viewer/feature.js";
import { elementsPanel, scrollToActive } from "./panel.js";
import styles from "./styles.css";
import { ELEMENTS_TAB } from "./tree.js";

registerFeature({
  styles,
  tab: { name: ELEMENTS_TAB, title: "Elements", order: 10, render: elementsPanel },
  afterRender: scrollToActive,
});
