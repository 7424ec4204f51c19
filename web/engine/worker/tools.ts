import { expose } from "comlink";
import init, { request } from "../../generated/tools.js";
import { TOOLS_FLAGS } from "../protocol.js";
import { moduleServer } from "./server.js";

expose(moduleServer({ init, request }, TOOLS_FLAGS).api);
