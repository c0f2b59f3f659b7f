package prose

import (
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func checkAnswers(t *testing.T, ask func(text string) bool, cases map[bool][]string) {
	t.Helper()
	for want, texts := range cases {
		for _, text := range texts {
			if ask(text) != want {
				t.Errorf("%q: want %t", text, want)
			}
		}
	}
}

func TestSaysUndecided(t *testing.T) {
	checkAnswers(t, func(text string) bool { return SaysUndecided(words.Builtin(), text) }, map[bool][]string{
		true: {
			"The vendor is not chosen yet", "Details will follow", "We cache it. The size is still to be agreed.", "To be confirmed", "To be furnished",
			"Later", "Figure out while building", "Ask Moira where it is from", "Sam and I still need to talk", "Under confirmation with Legal", "Should be fine",
			"We need to work something out", "It is left for further study", "An approach will be selected in May", "We will recommend a solution",

			"The limits of the queue will be defined later", "Planned for the next release", "Chưa có phương án", "Nhóm sẽ thống nhất",
		},
		false: {"", "No card number is kept", "Each booking will be confirmed by mail", "The passenger can choose a seat", "Không lưu số thẻ", "To be kept on two disks", "Agreed in May", "Ask for the PIN twice", "Ask", "Later sailings cost less", "Work is queued", "We will use an approach based on caching", "Caching is a solution", "Bookings will always be automatically confirmed"},
	})
}

func TestSaysAbsent(t *testing.T) {
	checkAnswers(t, func(text string) bool { return SaysAbsent(words.Builtin(), text) }, map[bool][]string{
		true:  {"The pilot is not involved", "It is deferred", "deferred to spring", "out of scope", "Hoa tiêu không tham gia"},
		false: {"", "The pilot cannot leave the bridge", "It takes deferred payments", "Hoa tiêu không được rời tàu"},
	})
}

func TestDescribesNextWord(t *testing.T) {
	checkAnswers(t, DescribesNextWord, map[bool][]string{
		true:  {" payments"},
		false: {"", " ", " to May", "/cancelled"},
	})
}

func TestExcepts(t *testing.T) {
	checkAnswers(t, Excepts, map[bool][]string{
		true:  {"All except ", "the crew, and not the **", "mọi người ngoại trừ "},
		false: {"", "It ties a knot ", "Except on Sundays, the "},
	})
}

func TestInstructs(t *testing.T) {
	checkAnswers(t, func(text string) bool { return Instructs(words.Builtin(), text, false) }, map[bool][]string{
		true:  {"Describe the flow", "Be brief. State each rule once.", "Example: a ferry", "Hãy ghi nguồn"},
		false: {"", "State is kept on the server", "List the sailings", "The shop describes each vessel", "State: the ferry is docked"},
	})
	checkAnswers(t, func(text string) bool { return Instructs(words.Builtin(), text, true) }, map[bool][]string{
		true:  {"List the sailings", "Risks: name each one"},
		false: {"List prices are public"},
	})
}
