package web

import (
	"testing"

	"github.com/matryer/is"
)

func TestOnlyIndentationAndWholeLinesOfCommentGo(t *testing.T) {
	for source, want := range map[string]string{
		"// a\nrun();\n  // b":             "\nrun();\n",
		"  /**\n   * a\n   */\n  run();\n": "\n\n\nrun();\n",
		"/** a */\r\nrun();\r\n":           "\nrun();\r\n",
	} {
		is.New(t).Equal(string(trimmed([]byte(source))), want)
	}
	for _, kept := range []string{
		"run('ws://a'); // b\n",
		"/** @type {A} */ (a).run();\n",
		"/* a\nb */ run();\n",
		"a\n* b;\n",
		"/* never closed\n",
	} {
		is.New(t).Equal(string(trimmed([]byte(kept))), kept)
	}
}
