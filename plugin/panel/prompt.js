import { api, bytes, confirmThat, el, mayDiscard, muted, notice, row, save } from './page.js'

/** @typedef {import('../src/prompt/prompts.js').Report} Report */
/** @typedef {import('../src/state.js').Override} Override */

const MODES = { none: 'Change nothing', append: 'Append text', replace: 'Replace one section', complete: 'Replace everything' }
const SCOPES = { conversation: 'This conversation', default: 'The default for all conversations' }
const ORIGINS = {
  conversation: 'This conversation has a setting of its own.',
  ancestor: 'This conversation follows the one that it was forked from, until you save or pin here.',
  default: 'This conversation follows the default, until you save or pin here.',
  nowhere: "This conversation has DSH's own prompt.",
}

/**
 * @param {string} name
 * @param {Record<string, string>} options
 */
const select = (name, options) =>
  el('select', { name }, ...Object.entries(options).map(([value, label]) => el('option', { value }, label)))

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
const field = (label, control) => el('label', { className: 'field' }, muted(label), control)

/** @returns {Promise<import('./page.js').View>} */
export async function promptView() {
  /** @type {Report} */
  let report = await api('prompt')
  const scope = select('scope', SCOPES)
  const mode = select('mode', MODES)
  const section = select('section', Object.fromEntries(report.sections.map(({ name }) => [name, name])))
  const text = el('textarea', { name: 'text', spellcheck: false })
  const [sectionField, textField] = [field('Section', section), field('Text', text)]
  const [origin, sent] = [el('div'), el('div')]
  const pin = el('button', { type: 'button', onclick: () => send({ action: 'pin' }) }, 'Pin')
  const clear = el('button', { type: 'button', onclick: () => send({ action: 'clear' }) }, 'Clear')
  mode.options[3].disabled = !report.allowComplete

  let shownScope = scope.value
  let asLoaded = ''
  const edited = () => {
    const withText = mode.value === 'none' ? {} : { text: text.value }
    return { mode: mode.value, ...withText, ...(mode.value === 'replace' && { section: section.value }) }
  }
  const isDirty = () => JSON.stringify(edited()) !== asLoaded

  function showFields() {
    sectionField.hidden = mode.value !== 'replace'
    textField.hidden = mode.value === 'none'
  }

  function fill() {
    shownScope = scope.value
    const isDefault = shownScope === 'default'
    /** @type {Override} */
    const override = (isDefault ? report.default : report.override) ?? { mode: 'none' }
    mode.value = override.mode
    text.value = override.mode === 'none' ? '' : override.text
    if (override.mode === 'replace') section.value = override.section
    asLoaded = JSON.stringify(edited())
    pin.hidden = isDefault || report.from === 'conversation'
    clear.hidden = isDefault ? !report.default : report.from !== 'conversation'
    origin.replaceChildren(el('p', {}, muted(ORIGINS[report.from])), ...(report.problem ? [notice(report.problem)] : []))
    sent.replaceChildren(...sentPrompt(report))
    showFields()
  }

  /** @param {{ action: string, override?: object }} change */
  async function send(change) {
    if (change.action !== 'save' && !(await mayDiscard(isDirty()))) return
    await save('prompt', { ...change, scope: scope.value }, (result) => {
      report = result
      fill()
    })
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault()
    const dropped = el('ul', {}, ...report.sections.map((each) => el('li', {}, `${each.name} (${bytes(each.bytes)})`)))
    if (
      mode.value === 'complete' &&
      !(await confirmThat('This drops every section of the prompt:', 'Drop them and save', dropped))
    )
      return
    await send({ action: 'save', override: edited() })
  }

  mode.addEventListener('change', showFields)
  scope.addEventListener('change', async () => {
    if (await mayDiscard(isDirty())) fill()
    else scope.value = shownScope
  })
  fill()
  const form = el(
    'form',
    { onsubmit: submit },
    el('div', { className: 'row' }, field('Applies to', scope), field('Change', mode), sectionField),
    textField,
    el('div', { className: 'row' }, el('button', { className: 'primary' }, 'Save'), pin, clear),
  )
  return { nodes: [el('h2', {}, 'Override'), origin, form, el('br'), sent], isDirty }
}

/** @param {Report} report */
function sentPrompt({ prompt, wasSent, isStale }) {
  const size = new TextEncoder().encode(prompt.text).length
  const sections = prompt.sections.map(({ order, name, bytes, text }) => {
    const opening = text.length > 52 ? `${text.slice(0, 52)}…` : text
    return row(`${order}. ${name}`, opening, bytes, () => [el('pre', {}, text)])
  })
  return [
    el('h2', {}, wasSent ? 'The prompt of the latest request' : 'The prompt that the first request will have'),
    ...(isStale ? [notice('This request is older than the last save. The next one will have the change.')] : []),
    el(
      'div',
      { className: 'list' },
      row('The whole prompt', '', size, () => [el('pre', {}, prompt.text)]),
      ...sections,
    ),
  ]
}
