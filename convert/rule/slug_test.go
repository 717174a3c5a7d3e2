package rule

import "testing"

func TestSlug(t *testing.T) {
	for name, want := range map[string]string{
		"API_v2": "api-v2", "Café": "cafe", "数据库": "shu-ju-ku", "调试": "tiao-shi", "调用": "diao-yong", "代码重构": "dai-ma-chong-gou",
	} {
		if got := Slug(name); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
