import assert from 'node:assert/strict'
import { test } from 'node:test'
import { chromium } from 'playwright-core'
import { findProgram } from '../src/rules/program.js'
import { Conversation, Lab, until } from './lab.js'
import { read, times } from './model.js'
import { PLUGIN } from './paths.js'

const eq = assert.deepEqual
const MARKUP = '<img src=x onerror="document.title=1"> {{ x }}'
const cursor = (header, body) => `---\n${header}\n---\n${body}\n`
const filler = (count) => '\n- Keep each function short, and name it for what it does.'.repeat(count)
const FILES = {
  '.github/copilot-instructions.md': `# House style\n${filler(240)}\n${MARKUP}`,
  '.kiro/steering/product.md': `# Product\n${filler(90)}`,
  '.roo/rules/handbook.md': `# Handbook\n${filler(1000)}`,
  '.cursor/rules/api.mdc': cursor(
    'description: How handlers report errors\nglobs: api/**/*.go',
    '# API handlers\n\n- Wrap each error with what was being done.\n- Answer with problem+json, never a bare string.',
  ),
  '.cursor/rules/react.mdc': cursor('globs: web/**/*.tsx', `# React\n${filler(30)}`),
  '.cursor/rules/release.mdc': cursor('description: Cutting a release', `# Release\n${filler(12)}`),
  'api/users.go': 'package api',
}

async function openPage(t, options) {
  const lab = await Lab.create(t, { profile: 'web', files: FILES })
  lab.dshrules('convert', '--to', 'manifest')
  lab.withProgram = false
  await lab.start()
  await lab.rpc('workspace.create', { path: lab.work })
  const executablePath = process.env.CHROMIUM ?? (await findProgram('chromium', PLUGIN))
  assert.ok(executablePath, 'these tests need chromium on PATH, or its path in CHROMIUM')
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] })
  t.after(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1180, height: 860 }, ...options })
  await page.goto(lab.url)
  await page.getByRole('button', { name: 'Continue' }).click()
  const panel = page.frameLocator('iframe[title="Rules and prompt"]')
  const ui = {
    lab,
    page,
    panel,
    button: (name) => panel.getByRole('button', { name, exact: true }),
    isOpen: async () => (await page.locator('iframe').count()) > 0,
    async open(tab) {
      await page.getByRole('button', { name: 'Rules', exact: true }).first().click()
      await panel.getByRole('progressbar').waitFor()
      if (tab) await panel.getByRole('tab', { name: tab }).click()
      return new Conversation(lab, new URL(await page.locator('iframe').getAttribute('src'), lab.url).searchParams.get('session'))
    },
    async close() {
      await ui.button('Close').click()
      await until(async () => !(await ui.isOpen()))
    },
    saved: () => panel.getByRole('status').getByText('Saved.').waitFor(),
    async edit(fields) {
      for (const [name, value] of Object.entries(fields)) {
        const control = panel.locator(`[name=${name}]`)
        await (['scope', 'mode', 'section'].includes(name) ? control.selectOption(value) : control.fill(value))
      }
    },
    async save(fields) {
      await ui.edit(fields)
      await ui.button('Save').click()
      await ui.saved()
    },
    /** Sends a message through DSH's own box. */
    async say(chat, ...script) {
      Object.assign(lab.model, { script, requests: [] })
      await page.locator('textarea').first().fill('Add a users endpoint')
      await page.keyboard.press('Enter')
      await until(() => lab.model.requests.length > script.length)
      await lab.drive('idle', chat.id)
      return lab.model.requests
    },
  }
  return ui
}

test('each mode applies from the next request, the first one included', async (t) => {
  const ui = await openPage(t)
  const chat = await ui.open('System prompt')
  await ui.save({ mode: 'append', text: MARKUP })
  await ui.close()
  assert.ok((await ui.say(chat))[0].messages[0].content.endsWith(`\n\n${MARKUP}`))

  await ui.open('System prompt')
  await ui.panel.getByText('dshrules:override').click()
  eq([await ui.panel.locator('pre').textContent(), await ui.panel.locator('img').count()], [MARKUP, 0])
  await ui.save({ mode: 'replace', section: 'tool:read', text: 'MK-read' })
  await ui.panel.getByText('older than the last save').waitFor()
  let system = await chat.system()
  assert.ok(system.includes('MK-read') && !system.includes(MARKUP) && !system.includes('Use the read tool —'))

  await ui.edit({ mode: 'complete', text: 'MK-all' })
  await ui.button('Save').click()
  assert.match(await ui.panel.getByRole('dialog').textContent(), /harness:identity.*tool:read.*tool:bash/)
  await ui.button('Keep editing').click()
  eq(await chat.system(), system)
  await ui.button('Save').click()
  await ui.button('Drop them and save').click()
  await ui.panel.locator('[name=text]').waitFor()
  await until(async () => (await chat.command('/prompt')).text.startsWith('Override: complete'))
  eq(await chat.system(), 'MK-all')

  await ui.button('Clear').click()
  await ui.panel.getByText("has DSH's own prompt").waitFor()
  system = await chat.system()
  assert.ok(system.includes('DeepSeek Harness') && !system.includes('MK-'))
})

test('the default, a fork, a pin and a restart', async (t) => {
  const ui = await openPage(t)
  const chat = await ui.open('System prompt')
  await ui.save({ scope: 'default', mode: 'append', text: 'MK-default' })
  const other = await ui.lab.open()
  const last = async (each) => (await each.system()).split('\n').at(-1)
  eq([await last(chat), await last(other)], ['MK-default', 'MK-default'])
  await ui.save({ scope: 'conversation', text: 'MK-parent' })
  const [follower, pinned] = [await chat.fork(), await chat.fork()]

  const tab = await ui.page.context().browser().newPage()
  await tab.goto(`${ui.lab.url}/dshrules/panel.html?session=${pinned.id}`)
  await tab.getByRole('tab', { name: 'System prompt' }).click()
  await tab.getByText('follows the one that it was forked from').waitFor()
  await tab.getByRole('button', { name: 'Pin' }).click()
  await tab.getByText('a setting of its own').waitFor()

  await ui.save({ text: 'MK-later' })
  await ui.lab.restart()
  eq(
    [await last(follower), await last(pinned), await last(chat), await last(other)],
    ['MK-later', 'MK-parent', 'MK-later', 'MK-default'],
  )
})

test('the rules, a changed setting, the keyboard and the unsaved-edit guard', async (t) => {
  const ui = await openPage(t, { colorScheme: 'dark' })
  const { page, panel } = ui
  const chat = await ui.open()
  await ui.close()
  eq(times(await ui.say(chat, read('api/users.go')), '# Handbook'), [0, 0])
  await ui.open()
  assert.match(
    await panel.locator('#view').innerText(),
    /In context · 3[\s\S]*Waiting · 2[\s\S]*Left out · 1[\s\S]*past the always-on budget/,
  )
  eq(await panel.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor), 'rgb(27, 28, 31)')
  await panel.getByText('copilot-instructions').click()
  assert.ok((await panel.locator('pre').textContent()).endsWith(MARKUP))
  eq(await panel.locator('img').count(), 0)

  await panel.getByRole('tab', { name: 'Rules' }).press('ArrowLeft')
  await panel.locator('[name=alwaysBytes]').waitFor()
  for (let i = 0; i < 4; i++) await page.keyboard.press('Tab')
  await page.keyboard.type('99999')
  for (const leave of [
    () => page.keyboard.press('Escape'),
    () => page.mouse.click(5, 5),
    () => panel.getByRole('tab').first().click(),
  ]) {
    await leave()
    await panel.getByText('Discard your unsaved edits?').waitFor()
    await page.keyboard.press('Enter')
    await panel.getByRole('dialog').waitFor({ state: 'detached' })
    eq(await panel.locator('[name=alwaysBytes]').inputValue(), '99999')
  }
  await ui.edit({ toolName: 'house_rule' })
  await page.keyboard.press('Enter')
  await ui.saved()
  const [request] = await chat.say('two')
  eq(
    [times([request], '# Handbook'), request.tools.map((tool) => tool.function.name).filter((name) => /rule/.test(name))],
    [[1], ['house_rule']],
  )

  await ui.edit({ alwaysBytes: '1' })
  await page.keyboard.press('Escape')
  await ui.button('Discard').click()
  await until(async () => !(await ui.isOpen()))
  await ui.open('Settings')
  eq(await panel.locator('[name=alwaysBytes]').inputValue(), '99999')
})

if (process.env.SCREENSHOTS) {
  test('screenshots for the docs', async (t) => {
    for (const colorScheme of ['light', 'dark']) {
      const ui = await openPage(t, { colorScheme })
      const chat = await ui.open()
      await ui.close()
      await ui.say(chat, read('api/users.go'))
      await ui.open(colorScheme === 'dark' && 'System prompt')
      if (colorScheme === 'light') await ui.panel.getByText('cursor-api').click()
      else await ui.save({ mode: 'append', text: 'Answer in British English. Ask before you add a dependency.' })
      await ui.page.mouse.move(0, 0)
      await ui.page.screenshot({ path: `${process.env.SCREENSHOTS}/panel-${colorScheme}.png` })
    }
  })
}
