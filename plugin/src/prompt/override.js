// Which override a conversation has, and what it does to a prompt. Nothing here does I/O.
import { Refusal } from '../refusal.js'
import { isOverride } from '../state.js'

/** @typedef {import('../state.js').Override} Override */
/** @typedef {import('../types.js').Assembly} Assembly */
/** @typedef {{ allowComplete: boolean, subagents: boolean }} Config */
/** @typedef {{ override: Override, from: 'conversation' | 'ancestor' | 'default' | 'nowhere' }} Resolved */

const MAX_CHARACTERS = 200_000
export const MAX_ANCESTORS = 3

const SECTION = 'dshrules:override'
// A section's text is a template, and a variable's value is not.
const VARIABLE = 'dshrules_override'

/**
 * @param {import('../state.js').State} state
 * @param {import('../types.js').Header} header
 * @param {string[]} ancestors the ids of the conversations that it was forked from, nearest first
 * @param {Config} config
 * @returns {Resolved}
 */
export function resolve(state, header, ancestors, config) {
  const isSubagent = header.origin === 'subagent'
  const owner = [header.id, ...(isSubagent ? [] : ancestors)].find((id) => Object.hasOwn(state.conversations, id))
  if (owner !== undefined)
    return { override: state.conversations[owner], from: owner === header.id ? 'conversation' : 'ancestor' }
  if (state.default && (!isSubagent || config.subagents)) return { override: state.default, from: 'default' }
  return { override: { mode: 'none' }, from: 'nowhere' }
}

/**
 * Says why a saved override does nothing, if so.
 * @param {Override} override
 * @param {string[]} sections
 * @param {Config} config
 */
export function obstacle(override, sections, config) {
  if (override.mode === 'complete' && !config.allowComplete) {
    return new Refusal('complete-forbidden', "DSH's config does not allow replacing the whole prompt.", 403)
  }
  if (override.mode === 'replace' && !sections.includes(override.section)) {
    return new Refusal('unknown-section', `The prompt has no section "${override.section}". It has: ${sections.join(', ')}.`)
  }
  return undefined
}

/**
 * Checks an override that is about to be saved, and keeps only its own fields.
 * @param {unknown} given
 * @param {string[]} sections
 * @param {Config} config
 * @returns {Override}
 */
export function vet(given, sections, config) {
  if (!isOverride(given))
    throw new Refusal('bad-override', 'An override has a mode (append, replace, complete or none) and text.')
  if (given.mode === 'none') return { mode: 'none' }
  if (given.text.length > MAX_CHARACTERS && Array.from(given.text).length > MAX_CHARACTERS) {
    throw new Refusal('text-too-long', 'Not saved: the text is longer than 200,000 characters.', 413)
  }
  if (given.mode !== 'replace' && given.text.trim() === '') throw new Refusal('bad-override', 'The text is empty.')
  const refusal = obstacle(given, sections, config)
  if (refusal) throw refusal
  return given.mode === 'replace'
    ? { mode: given.mode, section: given.section, text: given.text }
    : { mode: given.mode, text: given.text }
}

/**
 * @param {Assembly} assembly
 * @param {Override} override
 * @param {Config} config
 * @returns {Assembly}
 */
export function applyOverride(assembly, override, config) {
  if (override.mode === 'none' || obstacle(override, namesOf(assembly), config)) return assembly
  const own = { name: override.mode === 'replace' ? override.section : SECTION, text: `{{${VARIABLE}}}` }
  const sections = {
    append: [...assembly.sections, own],
    replace: assembly.sections.map((section) => (section.name === own.name ? own : section)),
    complete: [own],
  }[override.mode]
  return { ...assembly, sections, variables: { ...assembly.variables, [VARIABLE]: override.text } }
}

/** @param {Assembly} assembly */
export const namesOf = (assembly) => assembly.sections.map((section) => section.name)

/**
 * Fills in the variables, as DSH does before it sends a prompt.
 * @param {Assembly} assembly
 */
export function render({ sections, variables }) {
  const filled = sections.map(({ name, text }, i) => {
    text = text.replace(/\{\{([a-z][a-z0-9_]*)\}\}/g, (whole, variable) => variables[variable] ?? whole)
    return { name, order: i + 1, bytes: Buffer.byteLength(text), text }
  })
  return { sections: filled, text: filled.flatMap(({ text }) => text || []).join('\n\n') }
}
