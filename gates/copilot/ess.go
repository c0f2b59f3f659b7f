package copilot

import (
	"strings"

	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/rules"
)

const essOnly = "Only with --profile ess. "

func requiredTopicChecks() []check {
	return []check{
		requiredTopic("TOPIC-001", critical, "user context", "usercontext"),
		requiredTopic("TOPIC-002", critical, "response preparation", "responsepreparation"),
		requiredTopic("TOPIC-004", high, "sensitive topics", "sensitivetopic"),
		requiredTopic("TOPIC-005", high, "errors", "onerror"),
		requiredTopic("TOPIC-009", high, "emotional intelligence", "emotionalintelligence", "emotionalquotient"),
		requiredTopic("TOPIC-010", high, "ambiguous requests", "ambigu", "clarif"),
	}
}

func requiredTopic(id string, priority priority, purpose string, parts ...string) check {
	wanted := strings.Join(parts, " or ")
	return check{
		Check: gates.Check{
			ID: id, Section: gates.Missing, Title: "there is a topic for " + purpose,
			Doc:   essOnly + "A Warning unless a topic's file name, reduced to lower-case letters and digits, contains " + wanted + ". What the topic does is not checked.",
			Fails: "No such file in topics/", Holds: "A topic file with " + parts[0] + " in its name",
		},
		priority: priority, needsAgent: true,
		rule: func(s *subject) outcome {
			if len(s.Topics) == 0 {
				return skipped("no topic files")
			}
			result := examined(1)
			if found := s.topicsNamed(parts...); len(found) > 0 {
				result.note(found[0].Name)
			} else {
				result.warn(s.aboutAgent(0, "no topic's file name contains "+wanted, "restore the topic from the Employee Self-Service template"))
			}
			return result
		},
	}
}

func (s *subject) topicsNamed(parts ...string) []mcs.Topic {
	return where(s.Topics, func(topic mcs.Topic) bool { return containsAny(squash(topic.Name), parts...) })
}

func publishingChecks() []check {
	const countPrompts = "confirm that Copilot Studio holds 50 or more and that they cover the main requests"
	library := attestation("QA-001", critical, "there are ≥50 evaluation prompts", countPrompts, maker)
	library.rule = func(s *subject) outcome {
		prompts := 0
		for _, test := range s.tests {
			prompts += len(test.Questions)
		}
		return s.toConfirm("the local test sets hold "+phrase.Count(prompts, "prompt"), countPrompts)
	}
	return []check{
		library,
		attestation("QA-002", critical, "the evaluation was run", "confirm in Copilot Studio that every prompt got an answer", maker),
		attestation("QA-012", critical, "the scores meet the agreed target", "compare the last evaluation's scores with the target", maker),
		attestation("PUB-001", critical, "the agent's package was exported", "confirm that the package to promote exists", maker),
		attestation("PUB-002", critical, "the package was imported into a test environment", "import it there and try a few prompts", maker, powerPlatformAdmin),
		attestation("PUB-003", critical, "user acceptance was signed off", "confirm that the business owners recorded their decision", maker),
		attestation("PUB-006", critical, "an administrator approved the agent", "look for the approval under Integrated apps in the Microsoft 365 admin center", maker, microsoft365Admin),
		attestation("PUB-011", medium, "the rollout has reached users", "allow 48 hours from approval, then check the deployment's status", microsoft365Admin),
	}
}

// attestation is a step of publishing that only a person can confirm.
func attestation(id string, priority priority, title, step string, roles ...string) check {
	return check{
		Check: gates.Check{
			ID: id, Section: gates.Quality, Title: title,
			Doc:   essOnly + "Always MANUAL, which does not affect readiness: " + step + ".",
			Fails: "A person finds that it is not so", Holds: "A person confirms that " + title,
		},
		priority: priority, roles: roles, needsAgent: true,
		rule: func(s *subject) outcome { return s.toConfirm("the files cannot show it", step) },
	}
}

func (s *subject) toConfirm(observed, step string) outcome {
	var result outcome
	result.warn(rules.Finding{Item: s.Name, Kind: "agent", Other: s.Dir, Observed: observed, Fix: step, Manual: true})
	return result
}
