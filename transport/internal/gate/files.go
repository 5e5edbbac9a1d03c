package gate

// FileLimit is how many descriptors the process may have open.
func FileLimit() int { return fileLimit() }
