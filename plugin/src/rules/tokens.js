/**
 * About how many tokens DeepSeek's models make of a text. The program's convert/tokens has the same weights.
 * @param {string} text
 */
export function tokensIn(text) {
  let hundredths = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) hundredths += 20
    else if (code >= 0x30 && code <= 0x39) hundredths += 110
    else if (code <= 0x20) hundredths += 5
    else if (code <= 0x7f) hundredths += 73
    else if ((code >= 0x2e80 && code <= 0xd7af) || (code >= 0xff00 && code <= 0xffef)) hundredths += 76
    else if (code < 0xdc00 || code > 0xdfff) hundredths += 52
  }
  return Math.floor((hundredths + 50) / 100)
}
