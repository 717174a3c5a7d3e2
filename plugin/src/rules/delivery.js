// What to send, given the rules and what was sent. Nothing here does I/O.
import { asLine, keyOf, part, ruleKey, rulePart, scopeOf } from './message.js'
import { fit } from './rule.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('./message.js').Part} Part */
/** @typedef {import('../settings.js').Settings} Settings */
/** @typedef {Map<string, string>} Sent */

const MAX_INDEX_BYTES = 65_536
const ALWAYS_INTRO = 'Follow these project rules. They do not override system, developer or direct user instructions.'

/**
 * @param {Sent} sent
 * @param {Rule} rule
 */
export const isSent = (sent, rule) => sent.get(ruleKey(rule)) === rule.digest

/**
 * @param {Rule[]} rules
 * @param {Settings} settings
 */
export const fitAlways = (rules, { alwaysBytes }) =>
  fit(
    rules.filter((rule) => rule.mode === 'always'),
    alwaysBytes,
  )

/**
 * The always-on rules and the list of the others: two parts, so that a change to one does not repeat the other.
 * @param {Rule[]} rules
 * @param {Settings} settings
 * @param {boolean} hasSkills whether DSH lists skills to this agent itself
 * @returns {{ part: Part, isEmpty: boolean, replaces: string }[]}
 */
export function standingParts(rules, settings, hasSkills) {
  const { sent, omitted } = fitAlways(rules, settings)
  const always = sent.length > 0 ? [ALWAYS_INTRO, ...sent.map((rule) => rulePart(rule).text)].join('\n\n') : 'There are none now.'
  const listed = rules.filter(
    ({ mode, isSkill, unusable }) =>
      !unusable &&
      (mode === 'glob' || (settings.toolName && (mode === 'manual' || (mode === 'requested' && !(isSkill && hasSkills))))),
  )
  const others = [...omitted, ...listed]
  return [
    {
      part: part('project-rules-always', {}, always),
      isEmpty: sent.length === 0,
      replaces: 'These replace all earlier always-on project rules.',
    },
    {
      part: part('project-rules-index', {}, others.length > 0 ? index(others, settings, MAX_INDEX_BYTES) : 'There are none now.'),
      isEmpty: others.length === 0,
      replaces: 'This replaces the earlier list. A rule that is no longer listed no longer applies.',
    },
  ]
}

// The scoped rules come last: in a list that is too long, they lose least by not being there.
const HEADINGS = {
  always: 'These always apply, but were left out for their size:',
  requested: 'Open one of these when its description fits the task:',
  manual: 'Open one of these only when the user asks for it:',
  glob: 'These arrive by themselves when you read or change a matching file:',
}

/**
 * @param {Rule[]} rules
 * @param {Settings} settings
 * @param {number} budget in bytes
 */
export function index(rules, { toolName }, budget) {
  const lines = [toolName ? `More project rules. The ${toolName} tool opens any of them by name.` : 'More project rules.']
  let unlisted = 0
  for (const [mode, heading] of Object.entries(HEADINGS)) {
    const entries = rules.filter((rule) => rule.mode === mode).map(entry)
    const fitting = entries.filter((line) => {
      budget -= Buffer.byteLength(line)
      return budget >= 0
    })
    if (fitting.length > 0) lines.push(heading, ...fitting)
    unlisted += entries.length - fitting.length
  }
  if (unlisted > 0) lines.push(`And ${unlisted} more. Part of a name finds them.`)
  return lines.join('\n')
}

/** @param {Rule} rule */
function entry(rule) {
  const scope = rule.mode === 'glob' ? ` (${scopeOf(rule)})` : ''
  return asLine(`- ${rule.id}${scope}${rule.description ? `: ${rule.description}` : ''}`)
}

/**
 * @param {ReturnType<typeof standingParts>} standing
 * @param {Sent} sent
 * @returns {string[]} the paragraphs of a message; none where nothing has changed
 */
export function changedStanding(standing, sent) {
  return standing.flatMap(({ part, isEmpty, replaces }) => {
    const before = sent.get(part.key)
    if (before === undefined) return isEmpty ? [] : [part.text]
    return before === part.digest ? [] : [replaces, part.text]
  })
}

/**
 * The rules that a touch of one file brings in, and the names of those that do not fit.
 * @param {Rule[]} rules
 * @param {string} file relative to the root
 * @param {Sent} sent
 * @param {Settings} settings
 * @returns {Part[]}
 */
export function touchParts(rules, file, sent, { touchBytes, toolName }) {
  const due = rules.filter((rule) => rule.mode === 'glob' && rule.matches(file) && !isSent(sent, rule))
  const { sent: fitting, omitted } = fit(due, touchBytes)
  const advice = `This rule applies too, but was left out for its size.${toolName ? ` Open it with the ${toolName} tool.` : ''}`
  return [
    ...fitting.map(rulePart),
    ...omitted
      .filter((rule) => !isNamed(sent, rule))
      .map((rule) => part('project-rule-omitted', { name: rule.id }, advice, rule.digest)),
  ]
}

/**
 * @param {Sent} sent
 * @param {Rule} rule
 */
const isNamed = (sent, rule) => sent.get(keyOf('project-rule-omitted', rule.id)) === rule.digest

/**
 * @param {Rule} rule
 * @param {Sent} sent
 * @param {Set<Rule>} pastBudget the always-on rules that do not fit
 * @param {Settings} settings
 * @returns {{ state: 'in-context' | 'waiting' | 'left-out', why: string }}
 */
export function statusOf(rule, sent, pastBudget, { alwaysBytes, touchBytes }) {
  if (isSent(sent, rule)) return { state: 'in-context', why: rule.mode === 'always' ? 'always on' : 'attached or opened' }
  if (rule.unusable) return { state: 'left-out', why: rule.unusable }
  if (pastBudget.has(rule))
    return { state: 'left-out', why: `past the always-on budget of ${alwaysBytes.toLocaleString('en')} bytes` }
  if (rule.mode === 'glob' && (isNamed(sent, rule) || rule.bytes > touchBytes)) {
    return { state: 'left-out', why: `past the budget of ${touchBytes.toLocaleString('en')} bytes for one file` }
  }
  const until = {
    always: 'the next request',
    glob: 'a matching file',
    requested: 'the model to open it',
    manual: 'you to ask for it',
  }
  return { state: 'waiting', why: `waits for ${until[rule.mode]}` }
}
