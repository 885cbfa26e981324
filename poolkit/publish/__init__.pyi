from .exercises import worksheet as worksheet
from .writeup import write_figures as write_figures
