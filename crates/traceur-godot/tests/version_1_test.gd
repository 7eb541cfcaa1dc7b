extends TestCase
## What a game made with the first release holds. The files in version-1/ never change.

const FOLDER: String = "res://tests/version-1/"


## A line for each member that scripts and scenes can name. A scene leaves out the values that are
## defaults, so those are part of a node's members.
static func members(of: String) -> Array[String]:
	var lines: Array[String] = ["%s extends %s" % [of, ClassDB.get_parent_class(of)]]
	for title: String in ClassDB.class_get_integer_constant_list(of, true):
		lines.append(
			"%s const %s = %d" % [of, title, ClassDB.class_get_integer_constant(of, title)]
		)
	for property: Dictionary in ClassDB.class_get_property_list(of, true):
		var title: String = property["name"]
		if property["usage"] != PROPERTY_USAGE_GROUP:
			var line: String = "%s var %s: %s" % [of, title, _type(property)]
			if property["usage"] & PROPERTY_USAGE_STORAGE and ClassDB.is_parent_class(of, "Node"):
				line += " = " + var_to_str(ClassDB.class_get_property_default_value(of, title))
			lines.append(line)
	for method: Dictionary in ClassDB.class_get_method_list(of, true):
		var title: String = method["name"]
		var result: Dictionary = method["return"]
		if not title.begins_with("_"):
			lines.append("%s func %s -> %s" % [of, _signature(method), _type(result)])
	for emitted: Dictionary in ClassDB.class_get_signal_list(of, true):
		lines.append("%s signal %s" % [of, _signature(emitted)])
	return lines


static func _type(value: Dictionary) -> String:
	var type: int = value["type"]
	return value["class_name"] if type == TYPE_OBJECT else type_string(type)


static func _signature(method: Dictionary) -> String:
	var arguments: Array = method["args"]
	return "%s(%s)" % [method["name"], ", ".join(arguments.map(_type))]


func _open_level() -> Node:
	var level: Node = (load(FOLDER + "level.tscn") as PackedScene).instantiate()
	add_child(level)
	return level


func test_every_class_and_member_is_still_there() -> void:
	for line: String in FileAccess.get_file_as_string(FOLDER + "members.txt").split("\n", false):
		check(line in members(line.get_slice(" ", 0)), "gone or changed: " + line)


func test_every_dial_of_a_resource_is_read() -> void:
	var tuning: TraceurTuning = load(FOLDER + "tuning.tres")
	var text: String = FileAccess.get_file_as_string(FOLDER + "tuning.tres")
	for line: String in text.get_slice("[resource]", 1).split("\n", false):
		var dial: String = line.get_slice(" = ", 0)
		check_equal(tuning.get(dial), str_to_var(line.get_slice(" = ", 1)), dial)


func test_every_property_of_a_scene_is_read() -> void:
	var stored: SceneState = (load(FOLDER + "level.tscn") as PackedScene).get_state()
	var level: Node = _open_level()
	for index: int in stored.get_node_count():
		var node: Node = level.get_node(stored.get_node_path(index))
		check_equal(node.get_class(), stored.get_node_type(index), "the class of " + node.name)
		for place: int in stored.get_node_property_count(index):
			var title: StringName = stored.get_node_property_name(index, place)
			var value: Variant = stored.get_node_property_value(index, place)
			if value is NodePath:
				var path: NodePath = value
				value = node.get_node(path)
			check_equal(node.get(title), value, "%s's %s" % [node.name, title])
	await ticks(3)


func test_a_state_saved_in_mid_vault_finds_its_fence_and_lands_beyond() -> void:
	var hero: TraceurCharacter = _open_level().get_node("Hero")
	var interruptions: Array[Array] = record(hero.interrupted)
	check_equal(
		hero.load_state(FileAccess.get_file_as_bytes(FOLDER + "vault.state")), OK, "loading"
	)
	check_equal(hero.get_mode(), &"vault", "the mode")
	await seconds(2.0)
	check_stands_at(hero, 0.0, "the far side")
	check(hero.position.x > 1.4 and interruptions.is_empty(), "it ended at %s" % hero.position)
