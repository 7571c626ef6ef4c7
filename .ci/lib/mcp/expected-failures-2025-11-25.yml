# Features that a server of tools does not advertise or use.
server:
  # Logging
  - logging-set-level
  - tools-call-with-logging
  # Completion
  - completion-complete
  # Sampling and elicitation
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  # Resources
  - resources-list
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - resources-subscribe
  - resources-unsubscribe
  # Prompts
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  # Sessions, which are optional: these two warn that the server issues no session id
  - server-sse-polling:server-sse-polling-session
  - server-sse-multiple-streams:server-sse-multiple-streams-session
