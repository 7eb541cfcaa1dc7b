extends Node
## The demo, with the player as any humanoid glTF: `-- FILE`.
##
## With `--tour` after that it goes round the level by itself, and says what it played. A folder
## after that is filled with pictures.


func _ready() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var document: GLTFDocument = GLTFDocument.new()
	var file: GLTFState = GLTFState.new()
	if arguments.is_empty() or document.append_from_file(arguments[0], file) != OK:
		printerr("Give it a .glb or .gltf file, after --")
		get_tree().quit(2)
		return
	var model: Node3D = document.generate_scene(file)
	var skeletons: Array[Node] = model.find_children("*", "Skeleton3D", true, false)
	if skeletons.is_empty():
		printerr(arguments[0], " has no skeleton")
		model.free()
		get_tree().quit(2)
		return

	_empty_hands(skeletons[0] as Skeleton3D)
	var rig: TraceurRig = TraceurRig.new()
	rig.animations = model.get_node_or_null("AnimationPlayer")
	skeletons[0].add_child(rig)
	# A glTF model faces +Z, and a character -Z.
	model.rotate_y(PI)
	var player: Player = $Demo/Player
	player.wear(model)

	if "--tour" in arguments:
		var tour: Tour = Tour.new()
		add_child(tour)
		await tour.go(player, rig, arguments[2] if arguments.size() > 2 else "")
		get_tree().quit()


## Some models come with every weapon that they might hold.
func _empty_hands(skeleton: Skeleton3D) -> void:
	for held: BoneAttachment3D in skeleton.find_children("*", "BoneAttachment3D", false, false):
		var bone: int = skeleton.find_bone(held.bone_name)
		while bone >= 0 and not skeleton.get_bone_name(bone).containsn("hand"):
			bone = skeleton.get_bone_parent(bone)
		held.visible = bone < 0
