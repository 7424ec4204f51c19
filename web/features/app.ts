// Lists the features of the app, which has more than an embedded viewer.

import "./index.js";
import "./annotate/index.js";
import "./edit/index.js";
import "./export/index.js";
import "./loader/index.js";
import "./examples/index.js";
import "./palette/index.js";
import "./report/index.js";
import "./ros/index.js";
import "./switcher/index.js";
import * as panels from "./folded-panels.js";
import { loadedPanels } from "./panel-loader.js";

loadedPanels.value = panels;
