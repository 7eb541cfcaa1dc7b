extends TestCase
## How a character's weight reaches a rigid body.

const RAFT: float = 8000.0
## What a character's weight does to a raft, in m/s².
const SINKING: float = 80.0 * 9.8 / RAFT


func test_weight_is_borne_once_by_a_body_of_several_shapes() -> void:
	var raft: RigidBody3D = _add_raft()
	for x: float in [-0.2, 0.2]:
		var holder: CollisionShape3D = CollisionShape3D.new()
		holder.shape = box(Vector3(0.4, 1, 4))
		holder.position.x = x
		raft.add_child(holder)
	add_hero()
	await _check_sinks_for_a_second(raft, 1.0)


func test_weight_turns_a_body_about_its_centre_of_mass() -> void:
	for x: float in [0.0, 1.0]:
		var raft: RigidBody3D = _add_raft()
		raft.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
		raft.center_of_mass = Vector3.BACK
		# Which brings that to +X.
		raft.rotation.y = PI / 2.0
		add_hero(Vector3.RIGHT * x)
		await seconds(1.0)
		var turning: float = raft.angular_velocity.z
		check(turning > 0.02 if x == 0.0 else absf(turning) < 0.005, "%s: %s rad/s" % [x, turning])
		clear()


func test_weight_wakes_a_body() -> void:
	var raft: RigidBody3D = _add_raft()
	await seconds(1.5)
	check(raft.sleeping, "it never slept")
	add_hero()
	await _check_sinks_for_a_second(raft, 1.0)


func test_weight_is_the_same_force_at_any_time_scale() -> void:
	for pace: float in [0.25, 3.0]:
		Engine.time_scale = pace
		var raft: RigidBody3D = _add_raft()
		add_hero()
		await _check_sinks_for_a_second(raft, pace)
		clear()
	Engine.time_scale = 1.0


func test_weight_adds_up_in_a_pause_only_if_physics_goes_on() -> void:
	for goes_on: bool in [false, true]:
		var raft: RigidBody3D = _add_raft()
		add_hero().process_mode = Node.PROCESS_MODE_ALWAYS
		await ticks(5)
		var before: float = raft.linear_velocity.y
		get_tree().paused = true
		PhysicsServer3D.set_active(goes_on)
		await seconds(1.0)
		get_tree().paused = false
		await ticks(2)
		var gained: float = before - raft.linear_velocity.y
		check_near(gained, SINKING if goes_on else 0.0, 0.1 * SINKING, "the speed gained")
		clear()


func test_a_mass_counts_from_the_tick_that_it_is_set_on() -> void:
	var hero: TraceurCharacter = add_hero()
	await ticks(3)
	hero.teleport(Vector3.ZERO)
	var raft: RigidBody3D = _add_raft()
	await seconds(0.5)
	check_near(raft.linear_velocity.length(), 0.5 * SINKING, 0.1 * SINKING, "a new raft's speed")
	raft.mass = 0.1 * RAFT
	var before: float = raft.linear_velocity.y
	await ticks(1)
	check_near(60.0 * (before - raft.linear_velocity.y), 10.0 * SINKING, 2.0 * SINKING, "the rate")


## It hovers, with its top at 0.
func _add_raft() -> RigidBody3D:
	var raft: RigidBody3D = RigidBody3D.new()
	raft.mass = RAFT
	raft.gravity_scale = 0.0
	raft.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	add_box(Vector3(4, 1, 4), Vector3.DOWN * 0.5, raft)
	return raft


func _check_sinks_for_a_second(raft: RigidBody3D, pace: float) -> void:
	await ticks(5)
	var before: float = raft.linear_velocity.y
	await seconds(1.0 / pace)
	check_near(before - raft.linear_velocity.y, SINKING, 0.05 * SINKING, "the speed gained")
