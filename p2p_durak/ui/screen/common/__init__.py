"""What several screens show: the help, the settings, the log, and labels for people."""
