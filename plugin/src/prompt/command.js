import { Refusal } from '../refusal.js'

export const USAGE = '[default] append TEXT | replace SECTION TEXT | complete TEXT | none | pin | clear'

const ORIGINS = {
  conversation: 'set in this conversation',
  ancestor: 'inherited from the one it was forked from',
  default: 'the default',
}

/**
 * @param {import('./prompts.js').Prompts} prompts
 * @param {import('../types.js').Agent} agent
 * @param {string} input
 */
export async function promptCommand(prompts, agent, input) {
  if (input === '') return describe(await prompts.report(agent))
  const [, isDefault, verb, rest] = /^(default\s+)?(\S+)\s*(.*)$/s.exec(input) ?? []
  const scope = isDefault ? 'default' : 'conversation'
  const [, section, text] = /^(\S*)\s*(.*)$/s.exec(rest) ?? []
  const change = new Map([
    ['append', { action: 'save', override: { mode: 'append', text: rest } }],
    ['complete', { action: 'save', override: { mode: 'complete', text: rest } }],
    ['replace', { action: 'save', override: { mode: 'replace', section, text } }],
    ['none', { action: 'save', override: { mode: 'none' } }],
    ['pin', { action: 'pin' }],
    ['clear', { action: 'clear' }],
  ]).get(verb)
  if (!change) throw new Refusal('bad-request', `Usage: /prompt ${USAGE}`)
  const report = await prompts.change(agent, { ...change, scope })
  const dropped = verb === 'complete' ? `\nIt drops: ${report.sections.map(({ name }) => name).join(', ')}.` : ''
  return `Saved; it applies from the next request.${dropped}\n${describeOverride(report)}`
}

/** @param {import('./prompts.js').Report} report */
function describeOverride({ override, from, problem }) {
  const origin = from === 'nowhere' ? '' : `, ${ORIGINS[from]}`
  const what = override.mode === 'replace' ? `replace ${override.section}` : override.mode
  return [`Override: ${what}${origin}.`, ...(problem ? [`Problem: ${problem}`] : [])].join('\n')
}

/** @param {import('./prompts.js').Report} report */
function describe(report) {
  const { override, prompt, wasSent, isStale } = report
  return [
    describeOverride(report),
    ...(override.mode === 'none' ? [] : [override.text]),
    '',
    `The system prompt of the ${wasSent ? 'latest' : 'first'} request${isStale ? ', which is older than the last change' : ''}:`,
    ...prompt.sections.map(({ order, name, bytes }) => `${order}. ${name} (${bytes} bytes)`),
    '',
    prompt.text,
  ].join('\n')
}
