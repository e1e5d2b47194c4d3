# Each written form, and the words that an engine is given for it.
money:
  R$ 1.234,56: mil duzentos e trinta e quatro reais e cinquenta e seis centavos
  R$ 1,00: um real
  R$ 1,01: um real e um centavo
  R$ 0,50: cinquenta centavos
  R$ 0,00: zero reais
  R$12,5: doze reais e cinquenta centavos
  R$ 1234.56: mil duzentos e trinta e quatro reais e cinquenta e seis centavos
  R$ 5.000: cinco mil reais
  R$ 2.000.000,00: dois milhões de reais
  R$ 2.000.000,10: dois milhões de reais e dez centavos
  R$ 2.500.000,00: dois milhões e quinhentos mil reais
  R$ 12345678: doze milhões trezentos e quarenta e cinco mil seiscentos e setenta e oito reais
  3,2 bilhões de kg: três vírgula dois bilhões de quilos
  -R$ 2.400,10: menos dois mil e quatrocentos reais e dez centavos
  R$ -0,05: menos cinco centavos
  R$ 1,2 milhão: um vírgula dois milhão de reais
  R$ 3 milhões de reais: três milhões de reais
  R$ 2,5 bi: dois vírgula cinco bilhões de reais
  R$ 1 mil: mil reais
  R$ 5,899: cinco vírgula oitocentos e noventa e nove reais
  R$ 3,20/kg: três reais e vinte centavos por quilo
  R$ 90/mês: noventa reais por mês
  US$ 2: dois dólares
  £ 2: duas libras
  Entre R$ 10,00 e R$ 20,00.: Entre dez reais e vinte reais.
  R$ 10-R$ 20: dez reais a vinte reais
numbers:
  Há 250.000 clientes.: Há duzentos e cinquenta mil clientes.
  "1,2 milhão de clientes": um vírgula dois milhão de clientes
  2.000.000 clientes: dois milhões de clientes
  "3,14": três vírgula catorze
  "0,004": zero vírgula zero zero quatro
  "0.125": zero vírgula cento e vinte e cinco
  "2.5": dois vírgula cinco
  O saldo é -15.: O saldo é menos quinze.
  7,32%: sete vírgula trinta e dois por cento
  -1%: menos um por cento
  100 %: cem por cento
  2,5 p.p.: dois vírgula cinco pontos percentuais
  de 10-20 dias: de dez a vinte dias
  2023-2024: dois mil e vinte e três a dois mil e vinte e quatro
  2023/2024: dois mil e vinte e três barra dois mil e vinte e quatro
  versão 1.2.3: versão um ponto dois ponto três
  janeiro (2), fevereiro (1) e março (10).: janeiro, dois; fevereiro, um, e março, dez.
  Nota >= 7 & faltas < 3: Nota maior ou igual a sete e faltas menor que três
  Ana - 5: Ana, cinco
gender:
  2 operações: duas operações
  1 operação cancelada: uma operação cancelada
  200 notas: duzentas notas
  1.221 viagens: mil duzentas e vinte e uma viagens
  2.202.002 peças: dois milhões duzentas e duas mil e duas peças
  2 mil entregas: duas mil entregas
  2 milhões de entregas: dois milhões de entregas
  as 2 maiores cidades: as duas maiores cidades
  2 vezes: duas vezes
  2 pedidos em 2 dias: dois pedidos em dois dias
  2 caminhões e 2 motoristas: dois caminhões e dois motoristas
  2 entrevistas e 2 listas: duas entrevistas e duas listas
  2 sistemas: dois sistemas
  1 cliente: um cliente
  Em 2022 as vendas subiram: Em dois mil e vinte e dois as vendas subiram
  Em 2021 a receita caiu: Em dois mil e vinte e um a receita caiu
  de 1 para 2: de um para dois
  2,2 toneladas: dois vírgula dois toneladas
ordinals:
  1º lugar: primeiro lugar
  2ª via: segunda via
  21.ª edição: vigésima primeira edição
  3° trimestre: terceiro trimestre
units:
  1 kg: um quilo
  1.070 km: mil e setenta quilômetros
  2,5kg: dois vírgula cinco quilos
  2 t: duas toneladas
  200 g: duzentos gramas
  80 km/h: oitenta quilômetros por hora
  12 m²: doze metros quadrados
  25°C: vinte e cinco graus Celsius
  em 3x: em três vezes
  1.000.000 kg: um milhão de quilos
dates:
  05/02/2024: cinco de fevereiro de dois mil e vinte e quatro
  01/03/2024: primeiro de março de dois mil e vinte e quatro
  1/3/24: primeiro de março de vinte e quatro
  "2024-12-31": trinta e um de dezembro de dois mil e vinte e quatro
  31.12.1999: trinta e um de dezembro de mil novecentos e noventa e nove
  2024-03: março de dois mil e vinte e quatro
  03/2024: março de dois mil e vinte e quatro
  mar/2024: março de dois mil e vinte e quatro
  Dez/23: dezembro de vinte e três
  1º de maio: primeiro de maio
  1 de maio de 2020: primeiro de maio de dois mil e vinte
  22 de março: vinte e dois de março
  até 25/12.: até vinte e cinco de dezembro.
  01/01/2024-02/01/2024: primeiro de janeiro de dois mil e vinte e quatro a dois de janeiro de dois mil e vinte e quatro
  31/02/2024: trinta e um barra zero dois barra dois mil e vinte e quatro
times:
  às 14:30: às catorze horas e trinta minutos
  "01:00": uma hora
  das 8h às 22h: das oito horas às vinte e duas horas
  8h-12h: oito horas às doze horas
  2h01: duas horas e um minuto
  "2024-03-02T09:05:00": dois de março de dois mil e vinte e quatro às nove horas e cinco minutos
  "2024-03-02 09:05:07-03:00": dois de março de dois mil e vinte e quatro às nove horas e cinco minutos e sete segundos, no fuso menos três
codes:
  ABC1D23: á bê cê, um, dê, vinte e três
  ABC-1234: á bê cê, um dois três quatro
  OP-000123: ó pê, zero zero zero, um dois três
  COVID-19: covid, dezenove
  agência 007: agência zero zero sete
  conta 1234-5: conta mil duzentos e trinta e quatro traço cinco
  CPF 123.456.789-09: cê pê éfe um dois três, quatro cinco seis, sete oito nove, zero nove
  "12345678909": um dois três, quatro cinco seis, sete oito nove, zero nove
  12.345.678/0001-95: um dois, três quatro cinco, seis sete oito, zero zero zero um, nove cinco
  CEP 01310-100: cep zero um três um zero, um zero zero
  (11) 98765-4321: um um, nove oito sete seis cinco, quatro três dois um
  +55 21 3333-4444: cinco cinco, dois um, três três três três, quatro quatro quatro quatro
  0800 123 4567: zero oito zero zero, um dois três, quatro cinco seis sete
  ana.lima@firma.com.br: ana ponto lima arroba firma ponto com ponto bê érre
names:
  Há 3 clientes em SP.: Há três clientes em São Paulo.
  Campinas/SP: Campinas, São Paulo
  MG (4) e PE (2).: Minas Gerais, quatro, e Pernambuco, dois.
  A UF é TO.: A u éfe é Tocantins.
  A situação é AP ou PE.: A situação é á pê ou pê é.
  EM_TRANSITO: em trânsito
  AGUARDANDO_COLETA e ENTREGUE: aguardando coleta e entregue
  JOÃO DA SILVA: joão da silva
  ICMS, IPI e PIX: i cê ême ésse, i pê i e pix
  Dr. Lima, da Alfa Ltda.: doutor Lima, da Alfa limitada.
  Beta S.A. e Gama S/A: Beta ésse á e Gama ésse á
  Av. Brasil, nº 21: avenida Brasil, número vinte e um
  valor_total: valor total
markup:
  "oi [[h@l'oU]] \x01 fim": oi, agá arroba éle'oU, fim
  "😀 ... ***": ""
english:
  The total is R$ 1,234.56.: The total is 1,234.56 reais.
  The result is -R$ 2.00.: The result is minus 2 reais.
  There are 2 orders with status IN_TRANSIT (7.5%).: There are 2 orders with status in transit, 7.5%.
