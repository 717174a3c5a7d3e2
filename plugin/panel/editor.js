// The form in which one override is typed.
import { button, draftStore, el, muted, query, say, setStatus } from './page.js'

/** @typedef {import('../src/state.js').Override} Override */
/** @typedef {import('../src/prompt/prompts.js').Report} Report */
/**
 * @typedef {object} Draft
 * @property {string} mode
 * @property {string} section
 * @property {string} text
 * @property {number} [index] of the override that it is an edit of
 * @property {string} [revision] of the list when the typing began
 */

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
  #cancel = button(say('discard'), () => this.reset())
  #drafts = draftStore(`prompt:${query.get('session')}`)
  /** @type {Report['sections']} */
  #sections = []
  /** The text that the editor put there itself, which is no one's work. */
  #offered = ''
  /** @type {number | undefined} */
  index
  /** @type {string | undefined} */
  revision

  /**
   * @param {() => string} currentRevision
   * @param {() => void} onSubmit
   */
  constructor(currentRevision, onSubmit) {
    this.currentRevision = currentRevision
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
      el('div', { className: 'row' }, el('button', { className: 'primary' }, say('save')), this.#cancel),
    )
  }

  get hasTypedText() {
    return this.#text.value !== this.#offered
  }

  /** @returns {Override} */
  get override() {
    const [mode, text] = [this.#mode.value, this.#text.value]
    return mode === 'replace'
      ? { mode, section: this.#section.value, text }
      : { mode: mode === 'complete' ? mode : 'append', text }
  }

  /** @param {Report} report */
  update({ sections, allowComplete }) {
    const isFirst = this.#sections.length === 0
    this.#mode.options[2].disabled = !allowComplete
    if (String(sections.map(({ name }) => name)) !== String(this.#sections.map(({ name }) => name))) {
      const chosen = this.#section.value
      this.#section.replaceChildren(...sections.map(({ name }) => option(name, name)))
      if (chosen) this.#section.value = chosen
    }
    this.#sections = sections
    if (isFirst) this.#fill(/** @type {Draft | null} */ (this.#drafts.read()) ?? { mode: 'append', section: '', text: '' })
  }

  /**
   * @param {Override} override
   * @param {number} index
   */
  edit(override, index) {
    this.#offered = override.text
    this.#fill({ section: '', ...override, index, revision: this.currentRevision() })
    this.#text.focus()
  }

  reset() {
    this.#offered = ''
    this.#fill({ mode: 'append', section: '', text: '' })
  }

  /**
   * Lets the text go on from the list as it is now.
   * @param {number | undefined} index of the override that it is an edit of
   */
  rebase(index) {
    this.index = index
    this.revision = this.currentRevision()
    this.#offered = ''
    this.#keep()
  }

  /** @param {Draft} draft */
  #fill({ mode, section, text, index, revision }) {
    this.#mode.value = mode
    if (section) this.#section.value = section
    this.#text.value = text
    this.index = index
    this.revision = revision
    this.#keep()
    setStatus(this.hasTypedText ? say('unsaved') : '')
  }

  /** @param {boolean} isChoice whether the mode or the section changed, and not the text */
  #changed(isChoice) {
    // A section's replacement starts from DSH's own text, but never over what someone has typed.
    if (isChoice && !this.hasTypedText && this.index === undefined) {
      const section = this.#mode.value === 'replace' ? this.#sections.find(({ name }) => name === this.#section.value) : undefined
      this.#text.value = section?.text ?? ''
      this.#offered = this.#text.value
    }
    this.revision ??= this.currentRevision()
    this.#keep()
    setStatus(this.hasTypedText ? say('unsaved') : '')
  }

  #keep() {
    const { index, revision } = this
    this.#heading.textContent = index === undefined ? say('addOne') : say('editOne', { number: index + 1 })
    this.#sectionField.hidden = this.#mode.value !== 'replace'
    this.#cancel.hidden = !this.hasTypedText && index === undefined
    this.#drafts.write(this.hasTypedText ? { section: this.#section.value, ...this.override, index, revision } : null)
  }
}
