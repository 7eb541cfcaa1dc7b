class_name Tour
extends Node
## Takes a rigged player to each thing in the demo, and watches the skeleton's own ankles.

const AHEAD: Vector3 = Vector3.FORWARD
const STILL: Vector3 = Vector3.ZERO
## Where each run starts, and then its steps: seconds, movement, and the buttons held or `strafe`.
const RUNS: Array[Array] = [
	[Vector3(0, 0, 2), [0.5, STILL], [4.2, AHEAD * 0.3], [1.4, AHEAD], [0.8, AHEAD, &"jump"]],
	[Vector3(0, 0, -12), [0.6, AHEAD], [0.6, AHEAD, &"jump"], [0.8, STILL], [1.4, AHEAD]],
	[Vector3(-5, 0, -7), [0.35, AHEAD], [1.0, AHEAD, &"jump"], [1.2, AHEAD * 0.6], [0.6, STILL]],
	[Vector3(4, 0, -14), [2.6, AHEAD, &"climb"]],
	[Vector3(-11, 0, -14), [2.5, AHEAD, &"climb"], [1.5, STILL, &"drop"]],
	[Vector3(11, 0, 3), [0.75, AHEAD], [1.8, AHEAD, &"jump", &"grab"], [1.5, STILL]],
	[Vector3(11, -1, -1), [1.5, STILL], [1.8, AHEAD], [0.9, AHEAD, &"crouch"]],
	[Vector3(-8, 0, 6), [1.2, Vector3.RIGHT, &"sprint"], [1.2, Vector3.RIGHT, &"crouch"]],
	[Vector3(0, 0, 6), [1.5, Vector3.LEFT * 0.3, &"strafe"], [1.2, Vector3.RIGHT, &"strafe"]],
	[Vector3(0, 0, 1), [1.5, Vector3.BACK * 0.4, &"strafe"]],
	[Vector3(0, 0, 6), [1.4, Vector3.LEFT, &"crouch"], [0.6, STILL, &"crouch"]],
	[
		Vector3(-3, 0, -4),
		[0.2, AHEAD * 0.5],
		[1.8, STILL, &"use"],
		[0.1, STILL],
		[1, STILL, &"use"]
	],
	[Vector3(5.5, 0, -7.6), [0.2, AHEAD * 0.5], [1.6, AHEAD * 0.3, &"use"]],
	[Vector3(-2.5, 0, 0.1), [0.2, AHEAD * 0.4], [1.2, STILL, &"use"], [1.5, Vector3.LEFT * 0.4]],
]
## Pictures are taken this many ticks apart, from this far off.
const SHUTTER: int = 18
const VANTAGE: Vector3 = Vector3(2.8, 1.6, 1.4)

var _rig: TraceurRig
var _plants: Dictionary[int, Vector3] = {}
var _played: Dictionary[StringName, bool] = {}
var _planted_frames: int = 0
var _slip: float = 0.0


func go(hero: Player, rig: TraceurRig, pictures: String) -> void:
	_rig = rig
	hero.is_steered = false
	for label: Node in hero.get_parent().find_children("*", "Label3D") + [hero.get_node("../Hud")]:
		label.queue_free()
	var camera: Camera3D = Camera3D.new()
	add_child(camera)
	camera.fov = 50.0
	camera.make_current()
	rig.modification_processed.connect(_watch)
	var tick: int = 0
	for run: Array in RUNS:
		var start: Vector3 = run[0]
		hero.teleport(start)
		_plants.clear()
		for step: Array in run.slice(1):
			var seconds: float = step[0]
			hero.movement = step[1]
			hero.look = AHEAD if &"strafe" in step.slice(2) else Vector3.ZERO
			for button: StringName in Player.BUTTONS:
				hero.set_button(button, button in step.slice(2))
			for each: int in roundi(seconds * Engine.physics_ticks_per_second):
				await hero.ticked
				tick += 1
				var clip: StringName = rig.get_cue().clip
				_played[clip] = rig.has_clip(clip)
				camera.look_at_from_position(hero.position + VANTAGE, hero.position + Vector3.UP)
				if pictures and tick % SHUTTER == 0:
					await RenderingServer.frame_post_draw
					var file: String = pictures.path_join("%04d-%s.png" % [tick, clip])
					get_viewport().get_texture().get_image().save_png(file)
	_report()


## The skeleton has the rig's pose only while this is signalled.
func _watch() -> void:
	var skeleton: Skeleton3D = _rig.get_skeleton()
	for part: int in [TraceurRig.LEFT_FOOT, TraceurRig.RIGHT_FOOT]:
		var sole: Transform3D = _rig.get_part(part)
		if not _rig.is_planted(part):
			_plants.erase(part)
			continue
		var ankle: Transform3D = skeleton.get_bone_global_pose(_rig.get_part_bone(part))
		ankle = skeleton.get_global_transform_interpolated() * ankle
		if part not in _plants:
			_plants[part] = ankle.affine_inverse() * sole.origin
		_slip = maxf(_slip, sole.origin.distance_to(ankle * _plants[part]))
		_planted_frames += 1


func _report() -> void:
	var own: PackedStringArray = []
	var others: PackedStringArray = []
	for clip: StringName in _played:
		if _played[clip]:
			own.append(clip)
		else:
			others.append(clip)
	own.sort()
	others.sort()
	print("its own clips: ", " ".join(own))
	print("the mannequin's: ", " ".join(others))
	print("planted feet: %d, within %d mm" % [_planted_frames, ceili(1000.0 * _slip)])
