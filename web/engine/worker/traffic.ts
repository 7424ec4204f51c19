import { expose } from "comlink";
import init, { request } from "../../generated/traffic.js";
import { TRAFFIC_FLAGS } from "../protocol.js";
import { moduleServer } from "./server.js";

expose(moduleServer({ init, request }, TRAFFIC_FLAGS).api);
