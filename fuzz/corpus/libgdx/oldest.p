dust
- Delay -
active: false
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
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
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
- Life Offset - 
active: false
- X Offset - 
active: false
- Y Offset - 
active: false
- Spawn Shape - 
shape: square
- Spawn Width - 
lowMin: 1
lowMax: 2
highMin: 8
highMax: 9
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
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
- Scale - 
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
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation - 
active: false
- Wind - 
active: false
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
continuous: false
aligned: true
additive: true
behind: false
- Image Path -
a.png
