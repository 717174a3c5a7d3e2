import { randomUUID } from 'node:crypto'
import { digestOf } from './rule.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('../types.js').Message} Message */
/**
 * A tagged part of a message. Its key and digest are in the text, since DSH
 * keeps no field of ours, and that is how the history says what was sent.
 * @typedef {{ key: string, digest: string, text: string }} Part
 */

const PLUGIN = 'dshrules-loader'

/**
 * @param {import('../types.js').Session} session
 * @param {string[]} paragraphs
 * @returns {Message}
 */
export function makeMessage(session, paragraphs) {
  return {
    id: randomUUID(),
    role: 'user',
    content: [{ type: 'text', text: `<system-reminder>\n${paragraphs.join('\n\n')}\n</system-reminder>` }],
    // Session format 4 (DSH 0.1.7) refuses the kind "plugin", and older logs migrate only with it.
    source:
      session.header.version >= 4
        ? { kind: `plugin:${PLUGIN}`, form: 'instructions' }
        : { kind: 'plugin', plugin: PLUGIN, form: 'instructions' },
  }
}

/** @param {string} text */
const asText = (text) => text.replace(/<(?=\s*\/?\s*(?:system-reminder|project-rule))/gi, '<\\')

/** @param {string} text */
export const asLine = (text) => asText(text.replace(/\s+/g, ' '))

/** @param {string} text */
const asAttribute = (text) => text.replace(/[&"<>\p{Cc}]/gu, (c) => `&#${c.charCodeAt(0)};`)

/**
 * @param {string} tag
 * @param {Record<string, string | undefined>} attributes
 * @param {string} content already safe
 * @param {string} [digest]
 * @returns {Part}
 */
export function part(tag, attributes, content, digest = digestOf(content)) {
  const { name, ...others } = attributes
  const written = Object.entries({ name, digest, ...others }).flatMap(([key, value]) =>
    value ? ` ${key}="${asAttribute(value)}"` : [],
  )
  return { key: keyOf(tag, name), digest, text: `<${tag}${written.join('')}>\n${content}\n</${tag}>` }
}

/**
 * @param {string} tag
 * @param {string} [name]
 */
export const keyOf = (tag, name = '') => `${tag} ${asAttribute(name)}`

/** @param {Rule} rule */
export const ruleKey = (rule) => keyOf('project-rule', rule.id)

/** @param {Rule} rule */
export const scopeOf = ({ globs = [], exclude = [] }) =>
  globs.filter((glob, i) => glob !== `${globs[i - 1]}/**`).join(', ') +
  (exclude.length > 0 ? `, except ${exclude.join(', ')}` : '')

/** @param {Rule} rule */
export const rulePart = (rule) =>
  part(
    'project-rule',
    { name: rule.id, source: rule.sources[0]?.path, 'applies-to': scopeOf(rule) },
    asText(rule.body),
    rule.digest,
  )

/** @type {WeakMap<Message, [key: string, digest: string][]>} */
const partsByMessage = new WeakMap()

/**
 * Reads what the model has been sent: each key's latest digest.
 * @param {Message[]} messages
 */
export function sentIn(messages) {
  /** @type {Map<string, string>} */
  const sent = new Map()
  for (const message of messages) {
    const { kind, plugin } = message.source ?? {}
    if (kind !== `plugin:${PLUGIN}` && !(kind === 'plugin' && plugin === PLUGIN)) continue
    let parts = partsByMessage.get(message)
    if (!parts) {
      const text = message.content.map((block) => block.text ?? '').join('\n')
      const tags = text.matchAll(/^<(project-rule[a-z-]*)(?: name="([^"]*)")? digest="(\w+)"/gm)
      parts = Array.from(tags, ([, tag, name = '', digest]) => [`${tag} ${name}`, digest])
      partsByMessage.set(message, parts)
    }
    for (const [key, digest] of parts) sent.set(key, digest)
  }
  return sent
}
