extends TestCase

const SIDES: Array[int] = [TraceurFigure.LEFT, TraceurFigure.RIGHT]


func _add_figure(hero: TraceurCharacter) -> TraceurFigure:
	var figure: TraceurFigure = TraceurFigure.new()
	hero.add_child(figure)
	return figure


func test_planted_feet_stay_on_the_treads() -> void:
	add_floor()
	for step: int in 8:
		add_box(Vector3(20, 0.2, 4), Vector3(11 + 0.4 * step, 0.1 + 0.2 * step, 0))
	var hero: TraceurCharacter = add_hero()
	var figure: TraceurFigure = _add_figure(hero)
	figure.left_foot = Marker3D.new()
	hero.add_child(figure.left_foot)
	hero.movement = Vector3.RIGHT * 0.3
	var treads: Dictionary[int, bool] = {}
	for tick: int in 260:
		await hero.ticked
		for side: int in SIDES:
			if figure.is_foot_planted(side):
				var sole: Vector3 = figure.get_sole(side)
				var tread: int = clampi(floori((sole.x - 0.6) / 0.4), 0, 8)
				check_near(sole.y, 0.2 * tread, MILLIMETRE, "a planted sole's height")
				treads[tread] = true
	check(treads.size() > 4, "feet were planted only on %s" % [treads.keys()])
	check_equal(figure.get_clip(), &"walk", "the clip")
	var ankle: Transform3D = figure.get_foot(TraceurFigure.LEFT)
	check(
		figure.left_foot.global_transform.is_equal_approx(ankle), "the target is not at the ankle"
	)
	# A foot rolls, so its heading is read from its side.
	check(ankle.origin.z < 0.0 and ankle.basis.x.z > 0.9, "the left foot is at %s" % ankle)


func test_hands_hold_the_edge_in_a_hang() -> void:
	add_box(Vector3(4, 8, 4), Vector3(2.4, -1, 0))
	var hero: TraceurCharacter = add_hero(Vector3(0, 1.2, 0))
	var figure: TraceurFigure = _add_figure(hero)
	hero.movement = Vector3.RIGHT
	await hero.move_started
	hero.movement = Vector3.ZERO
	await seconds(1.0)
	check_equal(figure.get_clip(), &"hang", "the clip")
	for side: int in SIDES:
		var hand: Vector3 = figure.get_hand(side).origin
		check_near(
			Vector2(hand.x, hand.y).distance_to(Vector2(0.42, 3)), 0.0, 0.01, "a hand's miss"
		)
		check_equal(figure.get_hand_weight(side), 1.0, "a hand's weight")


func test_misuse_is_an_error() -> void:
	var figure: TraceurFigure = TraceurFigure.new()
	add_child(figure)
	check_error(["must be a TraceurCharacter"])
	figure.get_foot(2)
	check_error(["`side` is 2"])


func test_a_script_may_have_its_own_handler_for_ticks() -> void:
	add_floor()
	var script: GDScript = GDScript.new()
	script.source_code = "extends TraceurFigure\nfunc _on_ticked(_delta: float) -> void:\n\tpass"
	check_equal(script.reload(), OK, "compiling")
	var figure: TraceurFigure = script.new()
	add_hero().add_child(figure)
	await ticks(5)
	check(figure.is_foot_planted(TraceurFigure.LEFT), "the figure is not posed")


func test_a_target_that_is_freed_is_null() -> void:
	add_floor()
	var figure: TraceurFigure = TraceurFigure.new()
	add_hero().add_child(figure)
	figure.pelvis = Marker3D.new()
	add_child(figure.pelvis)
	await ticks(2)
	figure.pelvis.free()
	await ticks(2)
	check_equal(figure.pelvis, null, "the pelvis")


func test_a_described_clip_has_a_rate_and_a_landing_a_weight() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero(Vector3.UP * 2.0)
	var figure: TraceurFigure = _add_figure(hero)
	check_equal(figure.describe_clip(&"run", 0.8, 5.0), OK, "describing a clip")
	await hero.landed
	await ticks(1)
	check_equal(figure.get_cue().accent, &"land", "the accent")
	check_near(figure.get_cue().accent_weight, 0.69, 0.03, "its weight")
	hero.look = Vector3.FORWARD
	hero.movement = Vector3.RIGHT
	await seconds(1.0)
	check_near(figure.get_cue().rate, 0.8, 0.001, "the rate")
	check_near(figure.get_cue().direction, PI / 2.0, 0.001, "the direction")
	figure.describe_clip(&"run", -1.0, 5.0)
	check_error(["clip.duration"])
