"""The `counting` engine: how many layouts fit a position, and each cell's chance of a mine, without listing any.

`frontier` settles the obvious cells and cuts the rest into independent parts, `diagram` counts the layouts of each
part by their number of mines, and `total` joins the parts under the mine total.
"""
