// The form in which one override is typed.
import { draftStore } from './drafts.js'
import { areSame, button, el, muted, query, say, setStatus } from './page.js'

/** @typedef {import('../src/state.js').Override} Override */
/** @typedef {import('../src/prompt/prompts.js').Report} Report */
/** @typedef {{ override: Override, target?: Override }} Draft */

/** @type {Draft} */
const EMPTY = { override: { mode: 'append', text: '' } }

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => el('label', { className: 'field' }, muted(label), control)

/** @type {(value: string, label: string) => HTMLOptionElement} */
export const option = (value, label) => el('option', { value }, label)

export class Editor {
  #mode = el(
    'select',
    { name: 'mode' },
    option('append', say('append')),
    option('replace', say('replace')),
    option('complete', say('complete')),
  )
  #section = el('select', { name: 'section' })
  #text = el('textarea', { name: 'text', spellcheck: false })
  #heading = el('h2')
  #sectionField = field(say('section'), this.#section)
  #variables = el('p', { className: 'muted' })
  #cancel = button(say('discard'), () => this.start())
  #drafts = draftStore(`prompt:${query.get('session')}`)
  /** @type {Report['sections']} */
  #sections = []
  /** The prefilled text. While the box still has just that, nothing was typed. */
  #offered = ''
  /** @type {Override | undefined} */
  #target
  #starts = 0

  /** @param {() => void} onSubmit */
  constructor(onSubmit) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault()
      onSubmit()
    }
    this.node = el(
      'form',
      { onsubmit, oninput: (/** @type {Event} */ { target }) => this.#changed(target !== this.#text) },
      this.#heading,
      el('div', { className: 'row' }, field(say('change'), this.#mode), this.#sectionField),
      field(say('text'), this.#text),
      this.#variables,
      el('div', { className: 'row' }, el('button', { className: 'primary' }, say('save')), this.#cancel),
    )
  }

  get hasTypedText() {
    return this.#text.value !== this.#offered
  }

  /** The saved override that this is an edit of. */
  get target() {
    return this.#target
  }

  /** @returns {Override} */
  get override() {
    const [mode, text] = [this.#mode.value, this.#text.value]
    // A text from `/prompt replace` is sent as typed, and an edit here keeps it so.
    const isTemplate = this.#target?.mode !== 'replace' || this.#target.isTemplate === true
    return mode === 'replace'
      ? { mode, section: this.#section.value, text, isTemplate }
      : { mode: mode === 'complete' ? mode : 'append', text }
  }

  /**
   * @param {Report} report
   * @param {Override[]} saved
   */
  update({ sections, allowComplete }, saved) {
    const isFirst = this.#sections.length === 0
    this.#mode.options[2].disabled = !allowComplete
    if (String(sections.map(({ name }) => name)) !== String(this.#sections.map(({ name }) => name))) {
      const chosen = this.#section.value
      this.#section.replaceChildren(...sections.map(({ name }) => option(name, name)))
      if (chosen) this.#section.value = chosen
    }
    this.#sections = sections
    if (!isFirst) return
    // The panel may have been closed during a save.
    const draft = /** @type {Draft | null} */ (this.#drafts.read())
    this.#fill(draft && !saved.some((each) => areSame(each, draft.override)) ? draft : EMPTY)
  }

  /** @param {Override} [target] without one, a new override is typed */
  start(target) {
    this.#starts += 1
    this.#offered = target?.text ?? ''
    this.#fill(target ? { override: target, target } : EMPTY)
    this.#text.focus()
  }

  /** Returns the function to call once what is in the editor now has been saved. */
  beforeSave() {
    const [saved, starts] = [this.override, this.#starts]
    return () => {
      if (starts !== this.#starts) return
      // What was typed during the save goes on as an edit of what was saved.
      if (areSame(this.override, saved)) this.start()
      else this.retarget(saved)
    }
  }

  /** @param {Override} [target] without one, the text is now an addition */
  retarget(target) {
    this.#target = target
    this.#offered = target?.text ?? ''
    this.#keep()
  }

  /** @param {Draft} draft */
  #fill({ override, target }) {
    this.#mode.value = override.mode
    if (override.mode === 'replace') this.#section.value = override.section
    this.#text.value = override.text
    this.#target = target
    this.#changed(false)
  }

  get #template() {
    const section = this.#mode.value === 'replace' ? this.#sections.find(({ name }) => name === this.#section.value) : undefined
    return section?.template ?? ''
  }

  /** @param {boolean} isChoice whether the mode or the section changed, and not the text */
  #changed(isChoice) {
    // A section's replacement starts from DSH's own text, but never over what someone has typed.
    if (isChoice && !this.hasTypedText && !this.#target) {
      this.#text.value = this.#template
      this.#offered = this.#text.value
    }
    this.#keep()
    setStatus(this.hasTypedText ? say('unsaved') : '')
  }

  #keep() {
    const names = [...new Set(this.#template.match(/\{\{\w+\}\}/g))].join(', ')
    this.#variables.textContent = names && say('variablesStayLive', { names })
    this.#heading.textContent = say(this.#target ? 'editOne' : 'addOne')
    this.#sectionField.hidden = this.#mode.value !== 'replace'
    this.#cancel.hidden = !this.hasTypedText && !this.#target
    this.#drafts.write(this.hasTypedText ? { override: this.override, target: this.#target } : null)
  }
}
