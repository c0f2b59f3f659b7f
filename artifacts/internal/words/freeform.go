package words

import (
	"strings"
	"unicode"
)

// freeForm holds the names of documents and sections that only the generic kit knows. A free-form project often writes
// its headings in its own language, while its IDs stay Latin.
var freeForm = map[Concept]string{
	DocBRD:    "project charter, business rules, regras de negócio, reglas de negocio, 业务需求文档, 业务需求, бизнес требования, requisitos de negocio, requisitos de negócio",
	DocPRD:    "srd, sysrs, requirements, requirements document, requirement specification, 需求文档, 需求规格说明书, 产品需求文档, 要件定義書, 요구사항 명세서, requisitos, exigences, anforderungen, lastenheft, pflichtenheft, требования",
	DocSAD:    "lld, sds, high level design, low level design, detailed design, design document, software design specification, technical solution, 架构设计, 系统设计, 概要设计, 详细设计, 技术方案, 設計書, arquitectura, arquitetura, architektur, архитектура",
	DocPlan:   "backlog, product backlog, sprint backlog, stories, user stories, epics",
	DocTests:  "uat plan, acceptance plan, acceptance test~, acceptance test plan, 测试用例, 测试计划, casos de prueba, casos de teste",
	DocMatrix: "追踪矩阵, 追溯矩阵, matriz de trazabilidad, matriz de rastreabilidade",

	Objectives:           "业务目标, 商业目标, 業務目標, 비즈니스 목표, бизнес цели, бизнес цель, objetivos de negocio, objetivos del negocio, objetivos de negócio, objectifs métier, geschäftsziele, tujuan bisnis, iş hedefleri",
	BusinessRequirements: "业务需求, 業務需求, 業務要件, 비즈니스 요구사항, бизнес требования, requisitos de negocio, requerimientos de negocio, requisitos de negócio, exigences métier, geschäftsanforderungen, kebutuhan bisnis, iş gereksinimleri",
	Rules:                "业务规则, 業務規則, 業務ルール, ビジネスルール, 비즈니스 규칙, бизнес правила, reglas de negocio, reglas del negocio, regras de negócio, règles métier, règles de gestion, geschäftsregeln, regole di business, aturan bisnis, iş kuralları",
	Functional: "功能需求, 功能性需求, 功能要求, 機能要件, 機能要求, 기능 요구사항, 기능적 요구사항, функциональные требования, функціональні вимоги, requisitos funcionales, requerimientos funcionales, requisitos funcionais, " +
		"exigences fonctionnelles, funktionale anforderungen, requisiti funzionali, kebutuhan fungsional, persyaratan fungsional, fonksiyonel gereksinimler, işlevsel gereksinimler, wymagania funkcjonalne, functionele eisen",
	NonFunctional: "非功能需求, 非功能性需求, 非功能要求, 非機能要件, 非機能要求, 비기능 요구사항, 비기능적 요구사항, нефункциональные требования, нефункціональні вимоги, requisitos no funcionales, requerimientos no funcionales, " +
		"requisitos não funcionais, exigences non fonctionnelles, nicht funktionale anforderungen, nichtfunktionale anforderungen, requisiti non funzionali, kebutuhan non fungsional, persyaratan non fungsional, " +
		"fonksiyonel olmayan gereksinimler, işlevsel olmayan gereksinimler, wymagania niefunkcjonalne, niet functionele eisen",
	Components:  "组件, 元件, コンポーネント, 컴포넌트, компоненты, componente~, composant~, komponenten, componenti, komponen",
	TestCases:   "uat, uat plan, acceptance plan, acceptance test~, test plan, 测试用例, 測試案例, テストケース, 테스트 케이스, тест кейсы, casos de prueba, casos de teste, cas de test, testfälle, kasus uji",
	Criteria:    "验收标准, 驗收標準, 受入基準, 인수 기준, критерии приемки, критерии приёмки, criterios de aceptación, critérios de aceitação, critères d acceptation, akzeptanzkriterien, kriteria penerimaan",
	Matrix:      "追踪矩阵, 追溯矩阵, 追踪, 追溯, トレーサビリティ, 추적, rastreabilidade, traçabilité, rückverfolgbarkeit",
	Aside:       "风险, 風險, リスク, 术语, 리스크, risco~, risque~, risiken, casos de uso",
	Deferred:    "future requirement~, future scope, future work, future enhancement~, future feature~, future release~, post mvp, not in this release",
	LinkVerb:    "checks, tests",
	Statement:   "描述, 需求描述, 说明, 内容, 説明, 설명, descrição, beschreibung",
	Link:        "来源, 关联需求, 对应需求, 관련 요구사항, связи, источник, origen, fuente, origem, fonte, quelle, sumber",
	DesignPlace: "设计, 設計, 组件, 代码位置, 설계, компонент, diseño, componente~, conception, composant~, komponente",
}

// FreeForm returns the phrases that the generic kit adds to the table.
func FreeForm() map[Concept][]string {
	all := map[Concept][]string{}
	for concept, list := range freeForm {
		for text := range strings.SplitSeq(list, ", ") {
			singular, hasPlural := strings.CutSuffix(text, "~")
			all[concept] = append(all[concept], singular)
			if hasPlural {
				all[concept] = append(all[concept], singular+"s")
			}
		}
	}
	return all
}

// InUnspaced returns the concepts of the longest wanted phrase in the Chinese or Japanese of a short text. Those scripts
// put no space between words, so Mean takes a whole heading for one word.
func (v *Vocabulary) InUnspaced(text string, wanted Set) (found Set) {
	const longestText, longestPhrase = 200, 27
	if len(text) > longestText || IsASCII(text) {
		return found
	}
	longest := 0
	for start, first := range text {
		if !unicode.In(first, unicode.Han, unicode.Katakana) {
			continue
		}
		for end := start + longest + 1; end <= min(len(text), start+longestPhrase); end++ {
			if concepts := v.phrases[text[start:end]].concepts.Both(wanted); !concepts.Empty() {
				found, longest = concepts, end-start
			}
		}
	}
	return found
}
