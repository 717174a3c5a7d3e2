// The half that runs in DSH's page: a button, and a dialog that frames the panel.
// DSH loads it as a script, with no build step.
Reflect.get(window, '__ModuleLoader__').load({
  id: 'dshrules-loader',
  factory: (/** @type {(name: string) => any} */ load) => {
    const { createElement } = load('react')

    /** @param {string} sessionId */
    function openPanel(sessionId) {
      const theme = document.body.hasAttribute('data-ds-dark-theme') ? 'dark' : 'light'
      const frame = document.createElement('iframe')
      frame.title = 'Rules and prompt'
      frame.src = `dshrules/panel.html?${new URLSearchParams({ session: sessionId, theme })}`
      frame.style.cssText = 'display:block;width:100%;height:100%;border:0'
      const dialog = document.createElement('dialog')
      dialog.setAttribute('aria-label', frame.title)
      dialog.style.cssText = `width:min(960px,94vw);height:min(760px,92vh);padding:0;border:1px solid #8884;border-radius:14px;
        overflow:hidden;box-shadow:0 24px 80px #0006;color-scheme:${theme}`
      dialog.append(frame)

      // The panel decides when to close, since it knows of unsaved edits. One that did not load cannot.
      let isReady = false
      /** @param {Event} event */
      const askToClose = (event) => {
        event.preventDefault()
        if (isReady) frame.contentWindow?.postMessage('dshrules:leave', '/')
        else dialog.close()
      }
      /** @param {MessageEvent} event */
      const onMessage = ({ source, data }) => {
        if (source !== frame.contentWindow) return
        if (data === 'dshrules:ready') isReady = true
        if (data === 'dshrules:close') dialog.close()
      }
      addEventListener('message', onMessage)
      frame.addEventListener('load', () => frame.focus())
      dialog.addEventListener('cancel', askToClose)
      dialog.addEventListener('click', askToClose)
      dialog.addEventListener('close', () => {
        removeEventListener('message', onMessage)
        dialog.remove()
      })
      document.body.append(dialog)
      dialog.showModal()
    }

    /** @param {{ sessionId?: string }} props */
    const Button = ({ sessionId = '' }) =>
      createElement(
        'button',
        {
          type: 'button',
          title: 'See and change the rules and the system prompt',
          onClick: () => openPanel(sessionId),
          style: {
            font: 'inherit',
            fontSize: 13,
            color: 'inherit',
            opacity: 0.75,
            background: 'none',
            border: 0,
            padding: '4px 8px',
            cursor: 'pointer',
          },
        },
        'Rules',
      )

    return {
      inject: ['slots'],
      /** @param {{ slots: { inject(name: string, use: () => unknown): void, register(options: object, view: unknown): unknown } }} ctx */
      apply({ slots }) {
        // No one slot is in both an empty and a started conversation in every version of DSH.
        for (const name of ['conversation.input.left', 'conversation.session.header.actions', 'conversation.hero.options']) {
          slots.inject(name, () => {
            try {
              return slots.register({ name, id: 'dshrules', order: 30 }, Button)
            } catch {
              // A throw here would replace DSH's whole page with an error.
              return () => {}
            }
          })
        }
      },
    }
  },
})
