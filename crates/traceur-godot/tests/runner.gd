extends Node
## Runs each test_ method of each _test.gd script in an empty level. Arguments after -- choose the
## tests whose names hold one of them.

var _log: ErrorLog = ErrorLog.new()
var _passed: int = 0
var _failed: int = 0


func _ready() -> void:
	OS.add_logger(_log)
	for file: String in DirAccess.get_files_at("res://tests"):
		if file.ends_with("_test.gd"):
			var script: GDScript = load("res://tests/" + file)
			for method: Dictionary in script.get_script_method_list():
				var test: String = method["name"]
				if test.begins_with("test_") and _is_chosen(file + test):
					await _run(script, test)
	OS.remove_logger(_log)
	print("%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(0 if _failed == 0 and _passed > 0 else 1)


func _is_chosen(test: String) -> bool:
	var wanted: Array = OS.get_cmdline_user_args()
	return wanted.is_empty() or wanted.any(test.contains)


func _run(script: GDScript, test: String) -> void:
	var case: TestCase = script.new()
	case.name = "Level"
	case.error_log = _log
	add_child(case)
	await case.set_tick_rate(60)
	await case.call(test)
	await case.ticks(1)
	var faults: Array[String] = case.faults
	if case.checks == 0:
		faults.append("it checked nothing")
	case.free()
	for error: String in _log.errors:
		faults.append("unexpected: " + error)
	_log.errors.clear()
	var title: String = "%s: %s" % [script.resource_path.get_file().get_basename(), test]
	print("ok      " if faults.is_empty() else "FAILED  ", title)
	for fault: String in faults:
		print("        ", fault)
	_passed += int(faults.is_empty())
	_failed += int(not faults.is_empty())
