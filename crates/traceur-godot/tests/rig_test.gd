extends TestCase

## The left side of a model that faces +Z: each bone's name, its parent's, and its place from that.
const BONES: Array[Array] = [
	["Thigh", "Hips", Vector3(0.1, 0, 0)],
	["Shin", "Thigh", Vector3(0, -0.42, 0.02)],
	["Foot", "Shin", Vector3(0, -0.42, -0.02)],
	["Toe", "Foot", Vector3(0, -0.06, 0.13)],
	["UpperArm", "Chest", Vector3(0.19, 0.25, 0)],
	["Forearm", "UpperArm", Vector3(0.29, 0, -0.01)],
	["Hand", "Forearm", Vector3(0.27, 0, 0.01)],
]

var _skeleton: Skeleton3D
var _player: AnimationPlayer
## Each bone in the world, as it was last drawn.
var _drawn: Dictionary[String, Transform3D] = {}


func _add_bone(title: String, parent: String, at: Vector3) -> void:
	var bone: int = _skeleton.add_bone(title)
	_skeleton.set_bone_parent(bone, _skeleton.find_bone(parent))
	_skeleton.set_bone_rest(bone, Transform3D(Basis(), at))


func _add_rig(hero: TraceurCharacter) -> TraceurRig:
	_skeleton = Skeleton3D.new()
	_skeleton.name = "Skeleton"
	_add_bone("Hips", "", Vector3(0, 0.92, 0))
	_add_bone("Chest", "Hips", Vector3(0, 0.28, 0))
	_add_bone("Head", "Chest", Vector3(0, 0.4, 0))
	for side: String in [".L", ".R"]:
		for bone: Array in BONES:
			var title: String = bone[0]
			var parent: String = bone[1]
			var at: Vector3 = bone[2]
			at.x *= 1.0 if side == ".L" else -1.0
			_add_bone(title + side, parent if parent in ["Hips", "Chest"] else parent + side, at)
	_skeleton.reset_bone_poses()
	_skeleton.rotate_y(PI)
	hero.add_child(_skeleton)
	_player = AnimationPlayer.new()
	_player.add_animation_library(&"", AnimationLibrary.new())
	hero.add_child(_player)
	var rig: TraceurRig = TraceurRig.new()
	rig.modification_processed.connect(_keep_drawn)
	_skeleton.add_child(rig)
	return rig


func _keep_drawn() -> void:
	for bone: int in _skeleton.get_bone_count():
		var pose: Transform3D = _skeleton.global_transform * _skeleton.get_bone_global_pose(bone)
		_drawn[_skeleton.get_bone_name(bone)] = pose


## A second of a walk on the spot, or of a leap over 2.4 m with the knees bent.
func _add_clip(title: StringName, leaps: bool) -> void:
	var clip: Animation = Animation.new()
	clip.loop_mode = Animation.LOOP_NONE if leaps else Animation.LOOP_LINEAR
	for bone: String in ["Hips", "Thigh.L", "Shin.L", "Thigh.R", "Shin.R"]:
		var is_hips: bool = bone == "Hips"
		var track: int = clip.add_track(
			Animation.TYPE_POSITION_3D if is_hips else Animation.TYPE_ROTATION_3D
		)
		clip.track_set_path(track, "Skeleton:" + bone)
		for key: int in 31:
			var time: float = key / 30.0
			var turn: float = TAU * time + (PI if bone.ends_with("R") else 0.0)
			var angle: float = -0.6 if leaps else -0.35 * cos(turn)
			if bone.begins_with("Shin"):
				angle = 1.2 if leaps else maxf(-0.9 * sin(turn), 0.0)
			var leap: Vector3 = Vector3(0, 0.76 + 3.2 * time * (1.0 - time), 2.4 * time)
			if is_hips:
				clip.position_track_insert_key(track, time, leap if leaps else Vector3.UP * 0.9)
			else:
				clip.rotation_track_insert_key(track, time, Quaternion(Vector3.RIGHT, angle))
	_player.get_animation_library(&"").add_animation(title, clip)


## The share of three seconds' frames in which the left ankle is still.
func _measure_stillness() -> float:
	var still: int = 0
	for frame: int in 180:
		var before: Vector3 = _drawn["Foot.L"].origin
		await get_tree().process_frame
		still += int(before.distance_to(_drawn["Foot.L"].origin) < 0.5 * MILLIMETRE)
	return still / 180.0


func test_a_walk_keeps_pace_with_the_ground() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	var rig: TraceurRig = _add_rig(hero)
	_add_clip(&"Walking", false)
	rig.animations = _player
	var rates: Array[float] = []
	for speed: float in [0.5, 2.0]:
		await set_tick_rate(30 if speed < 1.0 else 144)
		hero.movement = Vector3.RIGHT * speed / 4.0
		await seconds(1.0)
		check(await _measure_stillness() > 0.2, "the feet slide at %s m/s" % speed)
		rates.append(rig.get_cue().rate)
	check_near(rates[1] / rates[0], 2.0, 0.01, "the rate's growth for four times the speed")
	check(rig.has_clip(&"walk") and not rig.has_clip(&"run"), "the clips are not found by name")


func test_the_feet_of_a_games_own_animation_are_planted() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	_add_rig(hero)
	_add_clip(&"stroll", false)
	_player.play(&"stroll")
	hero.movement = Vector3.RIGHT * 0.35
	await seconds(3.0)
	check(await _measure_stillness() > 0.2, "the feet slide")
	var span: float = _drawn["Hand.L"].origin.distance_to(_drawn["Hand.R"].origin)
	check_near(span, 1.5, 0.01, "the span of arms that nothing animates")


func test_a_vault_puts_its_foot_on_tops_of_any_height() -> void:
	for height: float in [0.55, 0.88]:
		add_floor()
		add_box(Vector3(0.4, height, 9), Vector3(2.2, 0.5 * height, 0))
		var hero: TraceurCharacter = add_hero()
		var rig: TraceurRig = _add_rig(hero)
		_add_clip(&"Leap", true)
		var clip: TraceurClip = TraceurClip.new()
		clip.key = &"vault"
		clip.animation = &"Leap"
		clip.edge = Vector3(0, 0.8, 1.05)
		clip.depth = 0.4
		clip.left_foot = Vector2(0.4, 0.6)
		rig.animations = _player
		rig.clips = [clip]
		hero.movement = Vector3.RIGHT
		await seconds(0.3)
		hero.tap(&"jump")
		var seen: int = 0
		for frame: int in 60:
			await _skeleton.skeleton_updated
			var cue: TraceurCue = rig.get_cue()
			if cue.clip == &"vault" and cue.phase > 0.47 and cue.phase < 0.6:
				var ankle: Vector3 = _drawn["Foot.L"].origin
				check_near(ankle.y, height + 0.08, 2.0 * MILLIMETRE, "the ankle's height")
				check_near(ankle.x, 2.15, 0.15, "the ankle's place")
				seen += 1
		check(seen > 1, "the contact was not seen")
		await ticks(1)
		clear()


func test_palms_lie_on_the_edge_in_a_hang_and_follow_a_shift_of_the_origin() -> void:
	add_box(Vector3(4, 8, 4), Vector3(2.4, -1, 0))
	var hero: TraceurCharacter = add_hero(Vector3(0, 1.2, 0))
	var rig: TraceurRig = _add_rig(hero)
	hero.movement = Vector3.RIGHT
	await hero.move_started
	hero.movement = Vector3.ZERO
	await seconds(1.0)
	for top: float in [3.0, 1.0]:
		for part: int in [TraceurRig.LEFT_HAND, TraceurRig.RIGHT_HAND]:
			var palm: Transform3D = rig.get_part(part)
			var wrist: Transform3D = _drawn[_skeleton.get_bone_name(rig.get_part_bone(part))]
			check_near(palm.origin.y, top, MILLIMETRE, "a palm's height")
			check_near(wrist.origin.distance_to(palm.origin), 0.083, 0.002, "its wrist's distance")
			check(wrist.basis.y.y > 0.99, "the hand is not flat: %s" % wrist)
		hero.shift_world_origin(Vector3.UP * (top - 1.0))
		await ticks(2)
	position = Vector3.ZERO


func test_the_head_turns_to_its_target() -> void:
	add_floor()
	var rig: TraceurRig = _add_rig(add_hero())
	rig.look_target = Marker3D.new()
	rig.look_target.position = Vector3(3, 2.5, -3)
	add_child(rig.look_target)
	await seconds(1.0)
	var head: Transform3D = _drawn["Head"]
	var miss: float = head.basis.z.angle_to(rig.look_target.position - head.origin)
	check_near(miss, 0.0, 0.02, "the gaze's miss")
	rig.look_target.free()
	await ticks(2)
	check_equal(rig.look_target, null, "a target that is freed")


func test_misuse_is_an_error() -> void:
	add_child(TraceurRig.new())
	check_error(["must be under a TraceurCharacter"])
	add_floor()
	var rig: TraceurRig = _add_rig(add_hero())
	rig.leg_bones = ["Thigh.L"]
	await ticks(3)
	check_error(["`leg_bones` has 1 names"])
	rig.leg_bones = []
	_skeleton.rotate_y(PI)
	rig.rebuild()
	await ticks(3)
	check_error(["toes point backward"])
	_skeleton.rotate_y(PI)
	rig.animations = _player
	rig.clips = [TraceurClip.new()]
	rig.clips[0].animation = &"Leap"
	rig.rebuild()
	await ticks(3)
	check_error(["no animation `Leap`"])
	check(rig.is_planted(TraceurRig.LEFT_FOOT), "it is not posed without that clip")
	rig.get_part(4)
	check_error(["`part` is 4"])
