ring
- Delay -
active: true
lowMin: 100
lowMax: 200
- Duration - 
lowMin: 500
lowMax: 600
- Count - 
min: 2
max: 20
- Emission - 
lowMin: 0
lowMax: 0
highMin: 20
highMax: 30
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Life - 
lowMin: 0
lowMax: 0
highMin: 300
highMax: 400
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- Life Offset - 
active: true
lowMin: 0
lowMax: 0
highMin: 50
highMax: 90
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: false
- X Offset - 
active: true
lowMin: -1
lowMax: 1
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Offset - 
active: false
- Spawn Shape - 
shape: ellipse
edges: true
side: top
- Spawn Width - 
lowMin: 1
lowMax: 2
highMin: 8
highMax: 9
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Spawn Height - 
lowMin: 0
lowMax: 0
highMin: 4
highMax: 4
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale - 
lowMin: 1
lowMax: 2
highMin: 3
highMax: 4
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Y Scale - 
active: true
lowMin: 0
lowMax: 0
highMin: 5
highMax: 5
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Velocity - 
active: true
lowMin: 5
lowMax: 6
highMin: 20
highMax: 30
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle - 
active: true
lowMin: 0
lowMax: 90
highMin: 10
highMax: 10
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Rotation - 
active: true
lowMin: 0
lowMax: 0
highMin: 90
highMax: 180
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind - 
active: true
lowMin: 0
lowMax: 0
highMin: 3
highMax: 3
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Gravity - 
active: true
lowMin: 0
lowMax: 0
highMin: -9
highMax: -9
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Tint - 
colorsCount: 3
colors0: 1
colors1: 0.5
colors2: 0
timelineCount: 1
timeline0: 0
- Transparency - 
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Options - 
attached: false
continuous: true
aligned: true
additive: true
behind: false
premultipliedAlpha: true
spriteMode: random
- Image Paths -
a.png
b.png


ray
- Delay -
active: true
lowMin: 100
lowMax: 200
- Duration - 
lowMin: 500
lowMax: 600
- Count - 
min: 2
max: 20
- Emission - 
lowMin: 0
lowMax: 0
highMin: 20
highMax: 30
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Life - 
lowMin: 0
lowMax: 0
highMin: 300
highMax: 400
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- Life Offset - 
active: true
lowMin: 0
lowMax: 0
highMin: 50
highMax: 90
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: false
- X Offset - 
active: true
lowMin: -1
lowMax: 1
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Offset - 
active: false
- Spawn Shape - 
shape: line
- Spawn Width - 
lowMin: 1
lowMax: 2
highMin: 8
highMax: 9
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Spawn Height - 
lowMin: 0
lowMax: 0
highMin: 4
highMax: 4
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale - 
lowMin: 1
lowMax: 2
highMin: 3
highMax: 4
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Y Scale - 
active: true
lowMin: 0
lowMax: 0
highMin: 5
highMax: 5
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Velocity - 
active: true
lowMin: 5
lowMax: 6
highMin: 20
highMax: 30
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle - 
active: true
lowMin: 0
lowMax: 90
highMin: 10
highMax: 10
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Rotation - 
active: true
lowMin: 0
lowMax: 0
highMin: 90
highMax: 180
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind - 
active: true
lowMin: 0
lowMax: 0
highMin: 3
highMax: 3
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Gravity - 
active: true
lowMin: 0
lowMax: 0
highMin: -9
highMax: -9
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Tint - 
colorsCount: 3
colors0: 1
colors1: 0.5
colors2: 0
timelineCount: 1
timeline0: 0
- Transparency - 
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Options - 
attached: false
continuous: true
aligned: true
additive: true
behind: false
premultipliedAlpha: true
spriteMode: random
- Image Paths -
a.png
b.png

