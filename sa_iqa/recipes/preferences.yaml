# "A is better than B". Set data.table; data=pickapic and data=hpdv2 fill in those layouts.
data: {kind: preferences}
dimensions: {preference: {}}
