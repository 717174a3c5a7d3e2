import path from 'node:path'

export const PLUGIN = path.dirname(import.meta.dirname)
export const ROOT = path.dirname(PLUGIN)
export const DSH = `${PLUGIN}/test/dsh/node_modules/@deepseek-ai/dsh/lib/bin.js`
export const BUILT = `${ROOT}/.tools/test`
export const PROGRAM = `${BUILT}/bin/dshrules`
/** A DSH home with the packed plugin in both profiles. */
export const INSTALLED = `${BUILT}/home`
