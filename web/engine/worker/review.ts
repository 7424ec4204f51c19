import { expose } from "comlink";
import init, { request } from "../../generated/review.js";
import { REVIEW_FLAGS } from "../protocol.js";
import { moduleServer } from "./server.js";

expose(moduleServer({ init, request }, REVIEW_FLAGS).api);
