// Lists the features of every viewer. Each registers itself when it is imported.

import "./annotations/index.js";
import "./camera/index.js";
import "./compare/index.js";
import "./drive/index.js";
import "./elements/index.js";
import "./findings/index.js";
import "./help/index.js";
import "./inspector/index.js";
import "./labels/index.js";
import "./layers/index.js";
import "./menus/index.js";
import "./notices/index.js";
import "./overlays/index.js";
import "./plots/index.js";
import "./route/index.js";
import "./ruler/index.js";
import "./screenshot/index.js";
import "./search/index.js";
import "./share/index.js";
import "./side-panel/index.js";
import "./source/index.js";
import "./summary/index.js";
import "./table/index.js";
import "./uncover/index.js";
