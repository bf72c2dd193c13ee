/** Stands in for `node:zlib`, which just-bash imports for gzip alone. The lab does not offer gzip. */
function unavailable(): never {
  throw new Error('gzip is not simulated in this lab');
}

export const gzipSync = unavailable;
export const gunzipSync = unavailable;
export const constants = {};
