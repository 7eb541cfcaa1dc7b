class_name ErrorLog
extends Logger
## Keeps the errors that the engine, a script or the add-on logs.

var errors: Array[String] = []


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_WARNING:
		errors.append("%s %s (%s:%d)" % [code, rationale, file, line])
