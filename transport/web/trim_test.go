package web

import (
	"testing"

	"github.com/matryer/is"
)

func TestOnlyWhatAParserDoesNotNeedGoes(t *testing.T) {
	for source, want := range map[string]string{
		"// a\nrun();\n  // b\n":                "\nrun()\n\n",
		"  /**\n   * a\n   */\n  run();\n":      "\n\n\nrun()\n",
		"/** a */\r\nrun();\r\n":                "\nrun()\n",
		"run('ws://a b', \"it's\"); // b\n":     "run('ws://a b',\"it's\")\n",
		"return /** @type {A} */ a;":            "return a;",
		"a - -b + +c in d":                      "a- -b+ +c in d",
		"a /= b / c /\n d":                      "a/=b/c/\nd",
		`f(/[/'] \/ b/g, ' \' ')`:               `f(/[/'] \/ b/g,' \' ')`,
		"`a \\` ${f({ b: ` c ${d} ` })} e` + f": "`a \\` ${f({b:` c ${d} `})} e`+f",
		"`\n  // a\n  b c;\n  /* d\n  e */\n`":  "`\n\nb c;\n\n\n`",
		"a;\n/* b */ (c);\n// d\n[e]; f;\n":     "a;\n(c);\n\n[e];f\n",
		"for (\na;\nb;\nc\n) {\nd;\n}":          "for(\na;\nb;\nc\n){\nd\n}",
		"while (a());\nb":                       "while(a());\nb",
		"get;\na() {}":                          "get;\na(){}",
		"`never ${closed":                       "`never ${closed",
	} {
		is.New(t).Equal(string(trimmed([]byte(source))), want)
	}
}
