import { api, save } from './api.js'
import { Editor, field, option } from './editor.js'
import { button, cells, confirmThat, draftStore, el, fold, muted, notice, query, redraw, say, setStatus } from './page.js'

/** @typedef {import('../src/prompt/prompts.js').Report} Report */
/** @typedef {import('../src/state.js').Override} Override */

/** @param {Override} override */
const titleOf = (override) => (override.mode === 'replace' ? `${say('replace')}: ${override.section}` : say(override.mode))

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
  const editor = new Editor(revision, submit)
  const [standing, sent] = [el('div'), el('div')]

  scope.value = String(chosenScope.read() ?? 'conversation')
  scope.addEventListener('change', () => {
    chosenScope.write(isDefault() ? scope.value : null)
    editor.rebase(undefined)
    draw()
  })

  /** @param {Report} latest */
  function take(latest) {
    const hasChanged = JSON.stringify(latest) !== JSON.stringify(report)
    report = latest
    editor.update(report)
    if (hasChanged) draw()
  }

  /**
   * @param {Record<string, unknown>} change
   * @returns {Promise<boolean>} whether it was saved
   */
  async function send(change) {
    const { result, code } = await save('prompt', { scope: scope.value, revision: revision(), ...change })
    if (code === 'conflict') {
      take(await api('prompt'))
      // What the editor's index meant may be gone, so its text is now an addition.
      editor.rebase(undefined)
    }
    if (!result) return false
    const { dropped: _, ...latest } = result
    take(latest)
    return true
  }

  async function submit() {
    const { override, index } = editor
    const others = list().filter((_, i) => i !== index)
    if (!(await mayDrop(override, others, report))) return
    const isSaved = await send({
      action: index === undefined ? 'save' : 'edit',
      index,
      override,
      revision: editor.revision ?? revision(),
    })
    if (!isSaved) return
    // What was typed during the save goes on as an edit of what was saved.
    if (JSON.stringify(editor.override) === JSON.stringify(override)) {
      editor.reset()
      setStatus(say('saved'), 'good')
    } else {
      editor.rebase(list().findLastIndex(({ text }) => text === override.text))
      setStatus(say('unsaved'))
    }
  }

  /**
   * Makes a change that drops overrides, and offers to take it back.
   * @param {Record<string, unknown>} change
   */
  async function sendWithUndo(change) {
    const wasOwn = isDefault() || report.from === 'conversation'
    const back = { scope: scope.value, ...(wasOwn ? { action: 'restore', overrides: list() } : { action: 'clear' }) }
    if (!(await send(change))) return
    editor.rebase(undefined)
    const undone = { ...back, revision: revision() }
    setStatus(
      say('saved'),
      'good',
      button(say('undo'), () => send(undone)),
    )
  }

  async function clear() {
    if (list().length === 0 || (await confirmThat(say('askClear'), say('remove'), list().map(inBrief))))
      await sendWithUndo({ action: 'clear' })
  }

  /**
   * @param {Override} override
   * @param {number} index
   */
  function card(override, index) {
    const edit = async () => {
      if (!editor.hasTypedText || (await confirmThat(say('askOverwrite'), say('edit'), [inBrief(editor.override)])))
        editor.edit(override, index)
    }
    const original = override.mode === 'replace' && report.sections.find(({ name }) => name === override.section)
    const buttons = [button(say('edit'), edit), button(say('remove'), () => sendWithUndo({ action: 'remove', index }))]
    for (const [i, each] of buttons.entries()) each.dataset.key = `${index} ${i}`
    return el(
      'div',
      { className: 'card' },
      el('div', { className: 'row' }, el('strong', {}, `${index + 1}. ${titleOf(override)}`), ...buttons),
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
      follows && list().length > 0 && button(say('optOut'), () => sendWithUndo({ action: 'save', override: { mode: 'none' } })),
      hasOwn && button(say('clear'), clear),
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
  return { node: el('div', {}, top, standing, editor.node, sent), refresh }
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
