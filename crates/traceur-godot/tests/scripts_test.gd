extends TestCase
## The project makes errors of untyped and unsafe code, so loading a script type-checks it.


func test_every_script_is_well_typed() -> void:
	for folder: String in ["res://", "res://bench", "res://tests"]:
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				var script: GDScript = load(folder.path_join(file))
				check(script != null and script.can_instantiate(), file + " does not compile")


func test_untyped_and_unsafe_code_is_refused() -> void:
	var lines: Dictionary[String, bool] = {
		"var speed: float = tuning.walk_speed; print(speed)": true,
		"var speed = tuning.walk_speed; print(speed)": false,
		"print(tuning.walk_sped)": false,
		"var speed: String = tuning.walk_speed; print(speed)": false,
	}
	for line: String in lines:
		var script: GDScript = GDScript.new()
		script.source_code = "func read(tuning: TraceurTuning) -> void:\n\t" + line
		check_equal(script.reload() == OK, lines[line], "whether `%s` compiles" % line)
		if not lines[line]:
			check_error(["Parse Error"])


func test_the_manuals_script_walks_and_jumps() -> void:
	var manual: String = FileAccess.get_file_as_string("res://tests/godot.md")
	var script: GDScript = GDScript.new()
	script.source_code = manual.get_slice("```gdscript\n", 1).get_slice("```", 0)
	check_equal(script.reload(), OK, "compiling")
	add_floor()
	var hero: TraceurCharacter = script.new()
	add_child(hero)
	await ticks(3)
	for action: StringName in [&"ui_right", &"ui_accept"]:
		Input.action_press(action)
		await seconds(0.3)
		Input.action_release(action)
	check(hero.position.x > 0.5 and hero.position.y > 0.5, "it ended at %s" % hero.position)
