package discover

import (
	"slices"
	"testing"
)

func TestIncludesAreFound(t *testing.T) {
	for _, text := range []string{
		`--8<-- "a.md"`, "--8<--\n; b.md\na.md\n--8<--\nText", `{{#include a.md}}`, `{% include a.md %}`, `{%- include_relative a.md -%}`,
		`{% include-markdown "a.md" %}`, `{{< include "a.md" >}}`, `{{% readfile file="a.md" %}}`, "```{include} a.md\n```", ":::{include} a.md\n:::",
		`![[a.md]]`, `![[a.md#Loans|the loans]]`, `{!a.md!}`, `[!INCLUDE [loans](a.md)]`, `[loans](a.md ':include')`, `import Loans from 'a.md'`,
		`{{a.md}}`, `:[loans](a.md)`, `<!-- @include: a.md -->`, `<!--@include: a.md-->`, `<!-- include a.md -->`, `<!-- #include file="a.md" -->`,
		`@include "a.md"`, `@import "a.md"`, `!include a.md`, `!!!include(a.md)!!!`, `::include{file=a.md}`, `include::a.md[]`, `.. include:: a.md`,
		"```sh\nls\n```\n    --8<-- 'a.md'",
	} {
		if got := findIncludes(text); len(got) != 1 || got[0].target != "a.md" {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestWhatIsShownIsNoInclude(t *testing.T) {
	for _, text := range []string{
		"Write `{{#include a.md}}` there.", "```md\n![[a.md]]\n```", "````\n```\n![[a.md]]\n```\n````", `;--8<-- "a.md"`,
		"Note: include a.md in the release.", "<!-- Include the owner, e.g. Sam -->", "Dear {{name}}", "See [loans](a.md).",
	} {
		if got := findIncludes(text); !slices.Equal(got, nil) {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
