declare module "*.css" {
  const text: string;
  export default text;
}

// The build writes these addresses into the script, where other bundlers find them too.
declare const ENGINE_ADDRESS: string;
declare const ENGINE_WORKER_ADDRESS: string;
declare const BAKED_ADDRESS: string;
declare const BAKED_WORKER_ADDRESS: string;
declare const TRAFFIC_ADDRESS: string;
declare const TRAFFIC_WORKER_ADDRESS: string;
declare const TOOLS_ADDRESS: string;
declare const TOOLS_WORKER_ADDRESS: string;
declare const REVIEW_ADDRESS: string;
declare const REVIEW_WORKER_ADDRESS: string;
declare const WEBGL_ADDRESS: string;
declare const WEBGPU_ADDRESS: string;
declare const EPSG_ADDRESS: string;
declare const ENCODINGS_ADDRESS: string;
declare const SAVED_PAGE_ADDRESS: string;

/** For the service worker: the site's files, and a name that differs between builds. */
declare const SITE: { build: string; files: string[] };
