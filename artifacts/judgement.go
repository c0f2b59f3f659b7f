package artifacts

// JudgementFile is where a project keeps its judgements, in the root.
const JudgementFile = "tas-judgements.yaml"

// Judgement is a person's answer to a MANUAL finding. It counts while the judged text has the digest.
type Judgement struct {
	Check, Item string
	// Holds is false when the verdict is "fails".
	Holds                    bool
	By, Date, Reason, Digest string
	At                       Position
}

// Verdict is "holds" or "fails".
func (j *Judgement) Verdict() string {
	if j.Holds {
		return "holds"
	}
	return "fails"
}
