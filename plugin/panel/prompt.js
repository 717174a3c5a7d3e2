import { api, save } from './api.js'
import { draftStore } from './drafts.js'
import { Editor, field, option } from './editor.js'
import { areSame, button, cells, confirmThat, el, fold, muted, notice, query, redraw, say, setStatus } from './page.js'

/** @typedef {import('../src/prompt/prompts.js').Report} Report */
/** @typedef {import('../src/state.js').Override} Override */

/** @param {Override} override */
const titleOf = (override) =>
  override.mode === 'replace' ? say('sectionTitle', { section: override.section }) : say(override.mode)

/** @param {string} text */
const opening = (text) => (text.length > 80 ? `${text.slice(0, 80)}…` : text)

/** @param {Override} override */
const inBrief = (override) => `${titleOf(override)} — ${opening(override.text)}`

/** @returns {import('./page.js').View} */
export function promptView() {
  /** @type {Report} */
  let report
  /** @type {Map<string, boolean>} */
  const opened = new Map()
  const chosenScope = draftStore(`scope:${query.get('session')}`)
  const scope = el('select', { name: 'scope' }, option('conversation', say('conversation')), option('default', say('default')))
  const isDefault = () => scope.value === 'default'
  const list = () => (isDefault() ? report.default : report.overrides)
  const revision = () => report.revisions[isDefault() ? 'default' : 'conversation']
  const editor = new Editor(submit)
  const [standing, sent] = [el('div'), el('div')]

  scope.value = String(chosenScope.read() ?? 'conversation')
  scope.addEventListener('change', () => {
    chosenScope.write(isDefault() ? scope.value : null)
    draw()
  })

  /** @param {Report} latest */
  function take(latest) {
    const hasChanged = !areSame(latest, report)
    report = latest
    editor.update(report, list())
    if (hasChanged) draw()
  }

  /** The list on screen. A change that is made from it is refused if that has changed since. */
  const asShown = () => ({ scope: scope.value, revision: revision() })

  /**
   * @param {Record<string, unknown>} change
   * @returns {Promise<boolean>} whether it was saved
   */
  async function send(change) {
    const { result, code } = await save('prompt', { ...asShown(), ...change })
    if (code === 'conflict') take(await api('prompt'))
    if (result) take(result)
    return Boolean(result)
  }

  async function submit() {
    const [{ override, target }, from] = [editor, asShown()]
    const index = list().findIndex((each) => areSame(each, target))
    if (target && index < 0) {
      editor.retarget()
      return setStatus(say('notSaved', { cause: say('conflict') }), 'failed')
    }
    if (
      !(await mayDrop(
        override,
        list().filter((_, i) => i !== index),
        report,
      ))
    )
      return
    const afterSave = editor.beforeSave()
    if (await send({ ...from, action: target ? 'edit' : 'save', index, override })) {
      afterSave()
      setStatus(say(editor.hasTypedText ? 'unsaved' : 'saved'), editor.hasTypedText ? 'muted' : 'good')
    } else if (target && !list().some((each) => areSame(each, target))) {
      editor.retarget()
    }
  }

  async function clear() {
    const from = asShown()
    if (list().length === 0 || (await confirmThat(say('askClear'), say('remove'), list().map(inBrief))))
      await send({ ...from, action: 'clear' })
  }

  /**
   * @param {Override} override
   * @param {number} index
   */
  function card(override, index) {
    const edit = async () => {
      if (!editor.hasTypedText || (await confirmThat(say('askOverwrite'), say('edit'), [inBrief(editor.override)])))
        editor.start(override)
    }
    const original = override.mode === 'replace' && report.sections.find(({ name }) => name === override.section)
    const buttons = [button(say('edit'), edit), button(say('remove'), () => send({ action: 'remove', index }))]
    for (const [i, each] of buttons.entries()) each.dataset.key = `${index} ${i}`
    return el(
      'div',
      { className: 'card' },
      el(
        'div',
        { className: 'row' },
        el('strong', {}, `${index + 1}. ${titleOf(override)}`),
        el('span', { className: 'buttons' }, ...buttons),
      ),
      el('pre', {}, override.text || say('emptySection')),
      original &&
        fold(el('summary', { className: 'plain' }, muted(say('original'))), () => [el('pre', {}, original.text)], {
          key: original.name,
          opened,
        }),
    )
  }

  function draw() {
    const follows = !isDefault() && (report.from === 'default' || report.from === 'ancestor')
    const hasOwn = isDefault() ? list().length > 0 : report.from === 'conversation'
    const actions = el(
      'div',
      { className: 'row' },
      follows && button(say('pin'), () => send({ action: 'pin' }), { title: say('pinHint') }),
      follows && list().length > 0 && button(say('optOut'), () => send({ action: 'save', override: { mode: 'none' } })),
      hasOwn && button(say('clear'), clear),
      report.canUndo && button(say('undo'), () => send({ action: 'undo' })),
    )
    redraw(
      standing,
      ...report.problems.map(notice),
      el('p', {}, muted(originOf(report, isDefault()))),
      ...list().map(card),
      actions,
    )
    redraw(sent, ...sentPrompt(report, opened))
  }

  async function refresh() {
    const before = report
    const latest = await api('prompt')
    // A save may have come in between, and its answer is the newer one.
    if (report === before) take(latest)
  }

  const top = el('div', { className: 'row spread' }, el('h2', {}, say('overrides')), field(say('appliesTo'), scope))
  return { node: el('div', {}, top, standing, editor.node, sent), refresh, hasEdits: () => editor.hasTypedText }
}

/**
 * @param {Report} report
 * @param {boolean} isDefault
 */
function originOf({ from, overrides, default: defaults }, isDefault) {
  if (isDefault) return defaults.length > 0 ? say('defaultNow') : `${say('defaultNow')} ${say('noOverrides')}`
  return overrides.length === 0 && from !== 'nowhere' ? say('optedOut') : say(`from_${from}`)
}

/**
 * Asks where an override would displace DSH's whole prompt, or an earlier override.
 * @param {Override} override
 * @param {Override[]} others
 * @param {Report} report
 */
async function mayDrop(override, others, { sections }) {
  if (override.mode === 'complete') {
    const own = sections.map(({ name, bytes }) => `${name} (${say('bytes', { bytes })})`)
    return confirmThat(say('askComplete'), say('dropAndSave'), [...others.map(inBrief), ...own])
  }
  const earlier = others.filter(
    (other) => other.mode === 'replace' && override.mode === 'replace' && other.section === override.section,
  )
  return earlier.length === 0 || confirmThat(say('askReplace'), say('save'), earlier.map(inBrief))
}

/**
 * @param {Report} report
 * @param {Map<string, boolean>} opened
 */
function sentPrompt({ prompt, wasSent, isStale }, opened) {
  /** @type {(name: string, detail: string, text: string) => Node} */
  const row = (name, detail, text) => {
    const size = say('bytes', { bytes: new TextEncoder().encode(text).length })
    return fold(el('summary', { className: 'line' }, ...cells(name, detail, size)), () => [el('pre', {}, text)], {
      key: `sent ${name}`,
      opened,
    })
  }
  const sections = prompt.sections.map(({ name, text }) => row(name, opening(text), text))
  return [
    el('h2', { className: 'apart' }, say(wasSent ? 'latestPrompt' : 'firstPrompt')),
    isStale && notice(['promptIsStale']),
    el('div', { className: 'list' }, row(say('wholePrompt'), '', prompt.text), ...sections),
  ]
}
