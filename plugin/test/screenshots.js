// Takes a picture of each tab, light and dark, in both languages: SCREENSHOTS=FOLDER node plugin/test/screenshots.js
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openBrowser } from './browser.js'
import { read } from './model.js'

assert.ok(process.env.SCREENSHOTS, 'SCREENSHOTS must name a folder')

for (const locale of ['en', 'zh-CN']) {
  for (const colorScheme of ['light', 'dark']) {
    test(`${locale} ${colorScheme}`, async (t) => {
      const ui = await openBrowser(t, { locale, colorScheme })
      const chat = await ui.open(ui.words('promptTab'))
      await ui.save({ text: 'Answer in British English. Ask before you add a dependency.' })
      await ui.close()
      await ui.say(chat, read('api/users.go'))
      await ui.open()
      for (const width of [1180, 360]) {
        await ui.page.setViewportSize({ width, height: 860 })
        for (const tab of ['rulesTab', 'promptTab', 'settingsTab']) {
          await ui.show(ui.words(tab))
          await ui.page.mouse.move(0, 0)
          await ui.page.screenshot({ path: `${process.env.SCREENSHOTS}/${tab}-${locale}-${colorScheme}-${width}.png` })
        }
      }
    })
  }
}
