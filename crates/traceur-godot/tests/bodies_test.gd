extends TestCase
## Moving bodies, rigid bodies, other characters and gravity.


func test_a_platform_carries_and_turns_its_rider() -> void:
	for synced: bool in [true, false]:
		for rate: int in [30, 120]:
			await set_tick_rate(rate)
			var deck: AnimatableBody3D = AnimatableBody3D.new()
			deck.sync_to_physics = synced
			add_box(Vector3(6, 1, 6), Vector3(0, -0.5, 0), deck)
			var hero: TraceurCharacter = add_hero(Vector3(2, 0, 0))
			await ticks(3)
			for tick: int in rate:
				var time: float = float(tick) / rate
				deck.transform = Transform3D(
					Basis(Vector3.UP, time), Vector3(3 * time, 2 * time - 0.5, 0)
				)
				await ticks(1)
			await ticks(2)
			var drift: float = deck.to_local(hero.position).distance_to(Vector3(2, 0.5 + SKIN, 0))
			check_near(drift, 0.0, MILLIMETRE, "the drift")
			check_near(hero.rotation.y, deck.rotation.y, 1e-3, "the rider's turn")
			check(deck.position.y > 1.0 and hero.get_support() == deck, "it is not up on the deck")
			clear()


func test_a_moving_wall_pushes_and_crushes() -> void:
	add_floor()
	add_wall(3.0)
	var ram: CollisionObject3D = add_wall(-2.0, AnimatableBody3D.new())
	var hero: TraceurCharacter = add_hero()
	var crushes: Array[Array] = record(hero.crushed)
	for tick: int in 80:
		ram.position.x = -1.5 + 0.05 * tick
		await ticks(1)
	check_near(hero.position.x, 3.0 - RADIUS, 2.0 * SKIN, "where it was pushed to")
	check(not crushes.is_empty() and crushes[0] == [ram], "crushed gave %s" % [crushes])


func test_a_teleported_platform_leaves_its_rider() -> void:
	var deck: CollisionObject3D = add_box(
		Vector3(2, 1, 2), Vector3(0, -0.5, 0), AnimatableBody3D.new()
	)
	var hero: TraceurCharacter = add_hero()
	for tick: int in 5:
		deck.position.y += 0.01
		await ticks(1)
	TraceurCharacter.notify_teleported(deck)
	deck.position.x = 50.0
	await ticks(5)
	check_near(hero.position.x, 0.0, MILLIMETRE, "the rider's X")
	check_equal(hero.get_mode(), &"air", "the mode")


func test_a_constant_velocity_is_a_conveyor() -> void:
	var belt: StaticBody3D = add_floor() as StaticBody3D
	belt.rotation.y = 1.0
	belt.constant_linear_velocity = Vector3(2, 0, 0)
	var hero: TraceurCharacter = add_hero()
	await seconds(1.0)
	check_near(hero.get_velocity().distance_to(Vector3(2, 0, 0)), 0.0, 1e-3, "the velocity's error")
	check_near(hero.position.x, 2.0, 0.1, "the distance carried")


func test_it_pushes_a_crate_only_as_far_as_its_strength_allows() -> void:
	for mass: float in [20.0, 2000.0]:
		add_floor()
		var crate: RigidBody3D = add_crate(Vector3(2, 0, 0), mass)
		var hero: TraceurCharacter = add_hero()
		hero.movement = Vector3.RIGHT * 0.5
		await seconds(3.0)
		var moved: float = crate.position.x - 2.0
		check(moved > 2.0 if mass < 100.0 else moved < 0.02, "%d kg moved %.3f m" % [mass, moved])
		check(hero.position.x < crate.position.x - 1.0, "it is not behind the crate")
		clear()


func test_it_rides_a_rigid_body_that_rises() -> void:
	var raft: RigidBody3D = RigidBody3D.new()
	raft.mass = 1e5
	raft.gravity_scale = 0.0
	raft.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	raft.linear_velocity = Vector3(0, 2, 0)
	add_box(Vector3(4, 1, 4), Vector3(0, -0.5, 0), raft)
	var hero: TraceurCharacter = add_hero(Vector3.UP * 0.3)
	await seconds(2.0)
	check_equal(hero.get_support(), raft, "the support")
	check_near(raft.linear_velocity.y, 2.0, 0.05, "the raft's speed")


func test_an_area_teleports_it_and_nothing_is_flung() -> void:
	add_floor()
	var crate: RigidBody3D = add_crate(Vector3(41.06, 0, 0), 1.0)
	var portal: Area3D = add_box(Vector3.ONE, Vector3(2, 1, 0), Area3D.new()) as Area3D
	var hero: TraceurCharacter = add_hero()
	var send: Callable = func(body: TraceurCharacter) -> void:
		body.movement = Vector3.ZERO
		body.tuning = TraceurTuning.new()
		body.teleport(Vector3(40, 0, 0))
	portal.body_entered.connect(send)
	hero.movement = Vector3.RIGHT
	await seconds(1.5)
	check_near(hero.position.x, 40.0, MILLIMETRE, "where it was sent")
	check_near(crate.position.x, 41.06, 0.01, "the crate beside it")


func test_its_weight_tips_a_rigid_body() -> void:
	add_box(Vector3(0.2, 1, 2), Vector3(0, -0.6, 0))
	var plank: RigidBody3D = RigidBody3D.new()
	plank.mass = 60.0
	add_box(Vector3(4, 0.2, 1), Vector3.ZERO, plank)
	add_hero(Vector3(1.5, 0.1, 0))
	await seconds(0.4)
	check(plank.rotation.z < -0.1, "the plank tipped by %.3f" % plank.rotation.z)


func test_rays_areas_and_rigid_bodies_hit_it() -> void:
	add_floor()
	var area: Area3D = add_box(Vector3.ONE, Vector3(3, 1, 0), Area3D.new()) as Area3D
	var entries: Array[Array] = record(area.body_entered)
	var hero: TraceurCharacter = add_hero()
	await check_unhindered(hero, "an area")
	check_equal(entries, [[hero]], "what entered the area")
	hero.teleport(Vector3(0, 0, 5))
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		Vector3(0, 5, 5), Vector3(0, -1, 5)
	)
	for height: float in [1.8, 1.2]:
		hero.hold_crouch = height < 1.8
		await seconds(0.5)
		var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
		var top: Vector3 = hit["position"]
		check_equal(hit["collider"], hero, "what the ray hit")
		check_near(top.y, height + SKIN, MILLIMETRE, "the top of its head")
	var stone: RigidBody3D = RigidBody3D.new()
	stone.gravity_scale = 0.0
	stone.linear_velocity = Vector3(4, 0, 0)
	add_box(Vector3.ONE * 0.2, Vector3(-2, 0.7, 5), stone)
	await seconds(1.0)
	check(stone.position.x < 0.0, "a stone passed through, to %s" % stone.position)


func test_characters_block_each_other_by_layer() -> void:
	add_floor()
	var other: TraceurCharacter = add_hero(Vector3(3, 0, 0))
	var hero: TraceurCharacter = add_hero()
	check_near(await walk(hero), 3.0 - 2.0 * RADIUS, 2.0 * SKIN, "the stop at a character")
	other.collision_layer = 2
	await check_unhindered(hero, "a character outside the mask")


func test_it_falls_as_the_project_says() -> void:
	var hero: TraceurCharacter = add_hero()
	var heavy: TraceurCharacter = add_hero(Vector3.BACK * 5.0)
	heavy.gravity_scale = 2.0
	await hero.ticked
	var first: float = hero.get_velocity().y
	check(first < 0.0, "it has no weight on its first tick")
	for tick: int in 29:
		await hero.ticked
	check_near(hero.get_velocity().y, 30.0 * first, 1e-3, "the speed after 30 ticks")
	check_near(heavy.get_velocity().y, 60.0 * first, 1e-3, "the speed at twice the gravity")


func test_a_platform_placed_just_after_it_is_added_sweeps_nobody() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero(Vector3(10, 0, 0))
	await ticks(5)
	var wall: Node3D = add_box(Vector3(1, 4, 4), Vector3(0, 2, 0), AnimatableBody3D.new())
	TraceurCharacter.notify_teleported(wall)
	wall.position.x = 30.0
	await ticks(5)
	check_near(hero.position.x, 10.0, MILLIMETRE, "where it stands")
