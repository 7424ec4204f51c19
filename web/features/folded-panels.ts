// Lists the panels that are closed until the user opens one. An embed fetches them only then.

import elementsStyles from "./elements/styles.css";
import findingsStyles from "./findings/panel.css";
import helpStyles from "./help/styles.css";
import menuStyles from "./menus/menu-bar.css";
import plotsStyles from "./plots/styles.css";
import routeStyles from "./route/styles.css";
import { styleSheet } from "../ui/style-sheet.js";

export { elementsPanel, scrollToActive } from "./elements/panel.js";
export { findingsPanel } from "./findings/panel.js";
export { helpSheet } from "./help/sheet.js";
export { layersPanel } from "./layers/panel.js";
export { menuBar } from "./menus/menu-bar.js";
export { drawCharts, plotsPanel } from "./plots/panel.js";
export { routePanel } from "./route/panel.js";
export { rulerMarks, rulerPanel } from "./ruler/panel.js";
export { summaryPanel } from "./summary/panel.js";

export const sheet = styleSheet(elementsStyles + findingsStyles + helpStyles + menuStyles + plotsStyles + routeStyles);
