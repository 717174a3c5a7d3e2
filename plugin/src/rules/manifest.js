import { isRecord } from '../refusal.js'
import { makeRule } from './rule.js'

export const MAX_MANIFEST_BYTES = 256 << 20
const VERSION = 1
const MODES = ['always', 'glob', 'requested', 'manual']

/** @param {unknown} value */
const isStrings = (value) => Array.isArray(value) && value.every((item) => typeof item === 'string' && item !== '')

/** @param {unknown} r */
const isRule = (r) =>
  isRecord(r) &&
  typeof r.id === 'string' &&
  typeof r.body === 'string' &&
  MODES.includes(r.mode) &&
  (r.mode !== 'glob' || isStrings(r.globs)) &&
  isStrings(r.exclude ?? []) &&
  typeof (r.description ?? '') === 'string' &&
  Array.isArray(r.sources) &&
  isStrings(r.sources.map((source) => source?.path))

/**
 * @param {string} text
 * @returns {import('./rule.js').Rule[]}
 */
export function parseManifest(text) {
  let manifest
  try {
    manifest = JSON.parse(text)
  } catch {
    // The parser's own message quotes the file.
    throw new Error('it is not valid JSON')
  }
  if (manifest?.version > VERSION) throw new Error(`it is of version ${manifest.version}; upgrade dshrules-loader`)
  if (manifest?.version !== VERSION || !Array.isArray(manifest.rules) || !manifest.rules.every(isRule)) {
    throw new Error('it is not a dshrules manifest')
  }
  return manifest.rules.map(
    (/** @type {import('./rule.js').Fields} */ { id, mode, body, sources, globs, exclude, description }) =>
      makeRule({ id, mode, body, sources, description, ...(mode === 'glob' && { globs, exclude }) }),
  )
}
