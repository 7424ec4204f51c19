declare module "*.wasm" {
  /** Relative to the script. */
  const address: string;
  export default address;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The worker script's file name, which the build knows. */
declare const WORKER_SCRIPT: string;
