"""The labels that `mid_sentence` may lower. `make messages` writes this file."""

_LINES = """
A choice: {steps}
A failure of their own
A hand to spare
A random item is lost
A random item is lost, but nothing in hand
Active danger
Aerial Cloak
Air Cushion
Angelic Opera Cloak
Arrest a Fall
Athamasi
Backpack
Be stuck up there
Belayed
Braced on a wall
Brachiation
Broken limb
Can do nothing.
Cannot be knocked prone
Cape of the Open Sky
Carrying somebody
Cat Fall
Ceiling
Choke
Climb path
Climb speed
Climber's kit
Climbing
Climbing pace
Combat Climber
Constructed wall
Counts as helped, and the rope may stop a fall.
Counts as something in hand for this climb.
Crawl
Creep
Dancing Leaf
Dangerous
Daredevil Boots
Darkness
Dead
Deep water
Devil's Sight
Dies, if the GM confirms it
Double
Dragonaut's Wingsuit
Drowning
Elytron Surki
End up upside down
Every limb is pinned.
Everybody among their allies, picked by the player: {steps}
Everybody below: {steps}
Everybody picked by the player: {steps}
Fall
Falls
Falls like a feather
Feather Fall
Feet first
Fifth edition
Fired piton
Flat on the ground.
Flying Animal
Free climbing
Full
Gear out of reach
Gentle Landing
Gliding Membranes (Greater)
Gliding Membranes (Lesser)
Glorious hold
Grab an Edge
Grazing grip
Guarantee
Half
Handholds
Hard ground
Has read the surface
Heavy armour
Held in place
Helped
Holding breath
Hyperventilating
Immobile
Impossible
Impressive Landing
In a passage
Labouring
Ladder
Land on Your Feet
Lateral
Leaf Leshy
Leap higher
Looking down means falling.
May use an item until the far end.
Motion
Muddled
Must wait it out.
Natural rock
Nestling Fall
Nimble
No further rows
No run-up
No way forward or back until freed.
No way sideways
Nothing can be drawn or put away until the far end.
On a climb.
On the rope
One pace slower ({lasting})
One pace slower ({lasting}); at the slowest pace, instead: {steps}
One pace slower for the rest of the climb.
One pace slower.
One person among their allies, picked by the player: {steps}
One person below: {steps}
One person picked by the player: {steps}
One-handed
Only up or down, for this climb.
Out of breath
Overhang
Panicking
Paralysed
Part of the way through a passage.
Passes out unless freed in time.
Passes out unless there is air in time.
Pathfinder, second edition
Pitons
Plumekith
Prone
Quiet climber
Rappel line
Recharging
Rigging dodge
Rock wall
Rope
Rope or handholds
Scream
Seafarer's grip
See Invisibility
Shaken
Showy
Skyborn Tengu
Slick
Slides to the bottom
Slides {amount} ft down
Slippery
Slope
Slow Fall
Slowed
Smooth
Snapleaf
Soft-Landing
Soft-Landing (activation)
Somebody is helping with the next roll.
Something in hand
Something soft
Something that softens a fall has been used, and is not ready yet.
Speaks gibberish, and understands only simple words.
Spelunking
Spider Climb
Squeeze
Steep walk
Still going the same way.
Strong
Stuck
Stuffed Poppet
Suffocating
Swing grip
Swing speed
The GM learns who hears it
The GM learns who hears it, and NPCs check morale
The GM says what it costs.
The card adds “{text}”
The next caving roll is harder.
The next climbing roll is harder.
The next roll on it is aided.
The way is a size tighter for the next
The way is closed to others
Tied on, and needs no grip.
Time limit
Trained
Tree
Tremendous grip
Trickpath
Tries to pass whoever is ahead
Tumbler's Belt
Unbreakable Goblin
Unbreakable-er Goblin
Unconscious
Underpass
Unstable
Until brought to air. The GM says what it costs.
Until freed.
Until freed. The GM says what it costs.
Until there is air.
Until this climb ends.
Upside down
Vertigo
Victorious climber
Wall
Wall run
Wall with holds
Weather
Wet climber
Wind Pillow
Windweb Tripkee
Winged Sandals
Wings
Wreck the route for the others
fall
overhang
pitons
stuck
"""
OWN_LABELS = frozenset(_LINES.strip().splitlines())
