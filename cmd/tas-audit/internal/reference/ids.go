package reference

// CheckIDs lists the built-in checks.
func CheckIDs() (ids []string) {
	for _, group := range groups(nil) {
		for _, check := range group.checks {
			ids = append(ids, check.ID)
		}
	}
	return ids
}
