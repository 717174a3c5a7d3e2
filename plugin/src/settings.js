import path from 'node:path'
import { isRecord, Refusal } from './refusal.js'
import { readState, saveState } from './state.js'

export const DEFAULTS = {
  enabled: true,
  /** @type {string[]} the tools whose rules to load; none means all */
  sources: [],
  alwaysBytes: 65_536,
  touchBytes: 24_000,
  fileBytes: 1_048_576,
  toolName: 'project_rule',
  touchTools: ['read', 'write', 'edit', 'str_replace_editor'],
  program: 'dshrules',
  timeoutMs: 10_000,
}

/** @typedef {typeof DEFAULTS} Settings */
/** @typedef {[test: (value: any) => boolean, expected: string]} Validator */

/** @type {Validator} */
export const BOOLEAN = [(v) => typeof v === 'boolean', 'true or false']
/** @type {Validator} */
const COUNT = [(v) => Number.isSafeInteger(v) && v >= 0, 'a whole number, 0 or more']
/** @type {Validator} */
const NAMES = [
  (v) => Array.isArray(v) && v.every((name) => typeof name === 'string' && /^\w[\w.:-]*$/.test(name)),
  'a list of names',
]

/** @type {Record<string, Validator>} */
const PANEL_SETTINGS = {
  enabled: BOOLEAN,
  sources: NAMES,
  alwaysBytes: COUNT,
  touchBytes: COUNT,
  fileBytes: COUNT,
  toolName: [(v) => typeof v === 'string' && /^[\w-]{0,64}$/.test(v), 'up to 64 letters, digits, "_" and "-"'],
  touchTools: NAMES,
}

/** @type {Record<string, Validator>} What DSH runs is set in its config alone, and never relative to a repository. */
const CONFIG_SETTINGS = {
  ...PANEL_SETTINGS,
  program: [
    (v) => typeof v === 'string' && (path.isAbsolute(v) || /^[\w.-]*$/.test(v)),
    'an absolute path, a name on PATH, or empty',
  ],
  timeoutMs: COUNT,
}

/**
 * Keeps the valid values, and describes the others.
 * @param {unknown} given
 * @param {Record<string, Validator>} validators
 */
export function validate(given, validators) {
  /** @type {Record<string, any>} */
  const values = {}
  const problems = []
  for (const [key, value] of Object.entries(isRecord(given) ? given : {})) {
    if (!Object.hasOwn(validators, key)) problems.push(`unknown setting "${key}"; valid: ${Object.keys(validators).join(', ')}`)
    else if (validators[key][0](value)) values[key] = value
    else problems.push(`the setting ${key} must be ${validators[key][1]}`)
  }
  return { values, problems }
}

/**
 * The settings are the defaults, then DSH's config, then what the panel saved.
 * @param {unknown} config
 */
export function createSettings(config) {
  const fromConfig = validate(config, CONFIG_SETTINGS)
  /** @type {Settings} */
  const configured = { ...DEFAULTS, ...fromConfig.values }
  /** @type {WeakMap<object, { settings: Settings, problems: string[] }>} */
  const byReading = new WeakMap()
  return {
    configured,
    current() {
      const reading = readState()
      let result = byReading.get(reading)
      if (!result) {
        const saved = validate(reading.state.settings, PANEL_SETTINGS)
        const problems = [...fromConfig.problems, ...saved.problems, ...(reading.problem ? [reading.problem] : [])]
        result = { settings: { ...configured, ...saved.values }, problems }
        byReading.set(reading, result)
      }
      return result
    },
    /** @param {unknown} changes a value equal to the config's is forgotten, so that the config rules it again */
    async save(changes) {
      const { values, problems } = validate(changes, PANEL_SETTINGS)
      if (problems.length > 0) throw new Refusal('bad-setting', `Not saved: ${problems.join('; ')}.`)
      await saveState((state) => {
        for (const [key, value] of Object.entries(values)) {
          if (JSON.stringify(value) === JSON.stringify(configured[/** @type {keyof Settings} */ (key)]))
            delete state.settings[key]
          else state.settings[key] = value
        }
      })
    },
  }
}
