import type { Desk } from "../element/desk.js";
import styles from "./styles.css";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export function wearStyles(desk: Desk): void {
  desk.wear(sheet);
}
