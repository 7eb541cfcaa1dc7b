@tool
extends EditorPlugin
## Opens the demo in the editor, edits it, and says what is amiss.

var _faults: PackedStringArray = []


func _enter_tree() -> void:
	_run.call_deferred()


func _check(holds: bool, what: String) -> void:
	if not holds:
		_faults.append(what)


func _check_warning(node: Node, words: String) -> void:
	var warnings: PackedStringArray = node.call("get_setup_warnings")
	var text: String = " ".join(warnings)
	_check(text.contains(words) if words else text.is_empty(), "%s warns: %s" % [node.name, text])


func _frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


func _run() -> void:
	await _frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	EditorInterface.open_scene_from_path("res://main.tscn")
	await _frames(20)
	var demo: Node = EditorInterface.get_edited_scene_root()
	for node: Node in demo.find_children("*"):
		if node.has_method("get_setup_warnings"):
			_check_warning(node, "")
	for title: String in ["Rope", "Ladder", "Player"]:
		var drawn: Node3D = demo.get_node(title)
		var is_ours: Callable = func(gizmo: EditorNode3DGizmo) -> bool:
			return gizmo.get_plugin().is_class("TraceurGizmos")
		_check(drawn.get_gizmos().any(is_ours), title + " has no gizmo")
	_spoil(demo)
	await _frames(5)
	_check((demo.get_node("Player") as Node3D).position == Vector3(0, 0, 2), "the player has moved")
	print("editor: %s" % ("; ".join(_faults) if _faults else "all is well"))
	get_tree().quit()


func _spoil(demo: Node) -> void:
	var player: TraceurCharacter = demo.get_node("Player")
	player.tuning.body_radius = 1.0
	_check_warning(player, "body.height")
	player.tuning.body_radius = 0.4
	var hit_box: CapsuleShape3D = player.shape_owner_get_shape(player.get_shape_owners()[0], 0)
	_check(is_equal_approx(hit_box.radius, 0.4), "the shape does not follow the dials")
	player.data_moves[0].speed = 5.0
	_check_warning(player, "`duration` and a `speed`")
	player.add_child(CollisionShape3D.new())
	_check_warning(player, "collision shape")
	var rope: TraceurRope = demo.get_node("Rope")
	rope.bar = true
	_check_warning(rope, "lies level")
	var ladder: TraceurLadder = demo.get_node("Ladder")
	ladder.rotation.x = PI / 2.0
	_check_warning(ladder, "upright")
	for stray: Node in [
		TraceurSurface.new(), TraceurFigure.new(), TraceurCamera.new(), TraceurRig.new()
	]:
		demo.add_child(stray)
		_check_warning(stray, "haracter" if stray is not TraceurSurface else "parent")
