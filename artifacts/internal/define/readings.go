package define

import "github.com/tas-audit/tas-audit/artifacts/internal/reading"

// Topics lists the readings of this stage.
func Topics() []reading.Topic {
	return []reading.Topic{
		ranks.Topic("How much does a record with an ID look like its definition?"),
		objections.Topic("When does the best record of an ID still not define it?"),
		{Question: "What else is an item?", Readings: []*reading.Reading{
			wholeFile, unnumberedCriterion, stepOfCriterion, namedRow, namedTable, tableHeadedByKind, headingWithKind, valueOfField, headingOfTwin, headingWithPrefix, fieldOfAnswer, nameFromSentence, initialOfKind, listedInSentence, bareHeading,
		}},
		headings.Topic("What is a heading in the section of a kind that needs no ID?"),
		lines.Topic("What is a bullet or paragraph in such a section?"),
	}
}
