import { Refusal } from '../refusal.js'

/** @typedef {import('../strings.js').Speaker} Speaker */
/** @typedef {import('../state.js').Override} Override */
/** @typedef {import('./prompts.js').Report} Report */

export const USAGE =
  '[default] append TEXT | replace SECTION TEXT | drop SECTION | complete TEXT | remove NUMBER | none | pin | clear | undo'

/**
 * Each verb, with all that may follow it. Anything else is a mistake, and must change nothing.
 * @type {[RegExp, (...found: string[]) => import('./change.js').Change][]}
 */
const VERBS = [
  [/^append\s+(.+)$/s, (text) => ({ action: 'save', override: { mode: 'append', text } })],
  [/^complete\s+(.+)$/s, (text) => ({ action: 'save', override: { mode: 'complete', text } })],
  [/^replace\s+(\S+)\s+(.+)$/s, (section, text) => ({ action: 'save', override: { mode: 'replace', section, text } })],
  [/^drop\s+(\S+)$/, (section) => ({ action: 'save', override: { mode: 'replace', section, text: '' } })],
  [/^remove\s+(\d+)$/, (number) => ({ action: 'remove', index: Number(number) - 1 })],
  [/^none$/, () => ({ action: 'save', override: { mode: 'none' } })],
  [/^pin$/, () => ({ action: 'pin' })],
  [/^clear$/, () => ({ action: 'clear' })],
  [/^undo$/, () => ({ action: 'undo' })],
]

/**
 * @param {import('./prompts.js').Prompts} prompts
 * @param {import('../types.js').Agent} agent
 * @param {string} input
 * @param {Speaker} say
 */
export async function promptCommand(prompts, agent, input, say) {
  if (input === '') return describe(await prompts.report(agent), say)
  const words = input.replace(/^default\s+/, '')
  const [pattern, changeFor] = VERBS.find(([each]) => each.test(words)) ?? []
  if (!pattern || !changeFor) throw new Refusal('bad-request', ['usage', { usage: `/prompt ${USAGE}` }])
  const change = changeFor(...(pattern.exec(words) ?? []).slice(1))
  const { scope, dropped, isCopied, ...report } = await prompts.change(agent, {
    ...change,
    scope: words === input ? 'conversation' : 'default',
  })
  const isDefault = scope === 'default'
  const sections = report.sections.map(({ name }) => name).join(', ')
  return [
    say(isDefault ? 'savedDefault' : 'savedConversation'),
    ...(change.override?.mode === 'complete' ? [say('dropsSections', { sections })] : []),
    ...listed(say('droppedOverrides'), dropped, say),
    ...(dropped.length > 0 || change.override?.mode === 'complete' ? [say('howToUndo')] : []),
    ...(isCopied ? [say('copiedInherited')] : []),
    ...(isDefault ? listed(say('defaultNow'), report.default, say, say('noOverrides')) : []),
    ...standing(report, say),
  ].join('\n')
}

/**
 * @param {string} heading
 * @param {Override[]} overrides
 * @param {Speaker} say
 * @param {string} [ifNone]
 */
function listed(heading, overrides, say, ifNone) {
  const line = (/** @type {Override} */ override, /** @type {number} */ i) => {
    const label = say(override.mode) + (override.mode === 'replace' ? ` ${override.section}` : '')
    return `${i + 1}. ${say('labelled', { label, text: override.text })}`
  }
  if (overrides.length > 0) return [heading, ...overrides.map(line)]
  return ifNone ? [`${heading} ${ifNone}`] : []
}

/**
 * @param {Report} report
 * @param {Speaker} say
 */
const standing = ({ overrides, from, problems }, say) => [
  ...(overrides.length > 0
    ? listed(say(`from_${from}`), overrides, say)
    : [say(from === 'nowhere' ? 'from_nowhere' : 'optedOut')]),
  ...problems.map((problem) => say('labelled', { label: ['problems'], text: problem })),
]

/**
 * @param {Report} report
 * @param {Speaker} say
 */
function describe(report, say) {
  const { prompt, wasSent, isStale } = report
  return [
    ...standing(report, say),
    '',
    say('heading', { label: [wasSent ? 'latestPrompt' : 'firstPrompt'] }),
    ...(isStale ? [say('promptIsStale')] : []),
    ...prompt.sections.map(({ name, bytes }) => `- ${say('counted', { label: name, detail: ['bytes', { bytes }] })}`),
    '',
    prompt.text,
  ].join('\n')
}
